"""The words of each part's remedies. See `commands.service.suggestions`."""
