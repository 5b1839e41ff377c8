"""Every change to a mission, its scenes, the journal or a called test."""
