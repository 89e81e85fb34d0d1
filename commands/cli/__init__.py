"""The command line: it reads the words and the environment, calls the service, and prints."""
