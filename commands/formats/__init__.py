"""Reading the files that people bring. Each module turns one kind of file into plain values."""
