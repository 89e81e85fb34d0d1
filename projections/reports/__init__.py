"""What all reports share. Each is a function of a Scope that gives a Document, and is with its subject."""
