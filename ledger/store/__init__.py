"""Where a campaign is kept, in a file or on a server, and its caches."""
