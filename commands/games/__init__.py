"""Each package here has NOUNS, which maps its commands to the modules that define them."""
