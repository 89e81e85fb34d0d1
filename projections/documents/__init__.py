"""What an answer is made of, and the forms in which it is drawn."""
