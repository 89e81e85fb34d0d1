"""S1 and S2: the card play of persuasion, for other skills."""
