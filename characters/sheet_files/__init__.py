"""Sheets as files, in plain text and in JSON. Nothing here needs Django or a database."""
