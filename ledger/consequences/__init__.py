"""What is still to come, and whom it bars the party from."""
