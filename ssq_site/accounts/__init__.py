"""People: signing in, and the first start."""
