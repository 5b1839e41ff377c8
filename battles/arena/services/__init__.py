"""Each change is one function that locks, checks and writes in one transaction."""
