"""Each game's views, in a package of its name. `projections.engine.by_part` says what a part's module may have."""
