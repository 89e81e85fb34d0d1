"""Where rule files meet commands: a move's steps, guards, and the checking of a file."""
