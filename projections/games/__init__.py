"""Each game's views, in a package of its name."""
