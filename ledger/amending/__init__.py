"""G15: amending the amount or the words of an earlier entry."""
