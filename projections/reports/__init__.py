"""Reports: each is a function of a Scope that gives a Document, which can be printed in four forms."""
