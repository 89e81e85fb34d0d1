"""Commands as words. The command line and the Python API share this parser, which typer builds."""
