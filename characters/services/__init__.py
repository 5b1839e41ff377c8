"""Every change to a Quester: each locks, checks and writes in one transaction."""
