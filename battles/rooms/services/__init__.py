"""Every change to a room."""
