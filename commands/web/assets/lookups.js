// Searching as one types, and the way back through the pages that the dialog has shown.
