"""Backups of the whole site: making them, bringing them back, and keeping a few unasked."""
