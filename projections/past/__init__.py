"""G18: the past as we now know it. `hindsight.py` is the way in."""
