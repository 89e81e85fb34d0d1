"""G12: named things with a count, which pass from holder to holder as money does."""
