"""G17: the changes that a rule or a table's row names, and the bonuses and bars that then wait."""
