"""The words of the core's remedies, a module for each part. See `commands.service.suggestions`."""
