"""Looking back: undo, replay and verification."""
