"""The live table: a front door for browsers. It turns forms into calls of the service, and answers into HTML."""
