"""Battles: the log and the live page, the two games that run on them, and missions."""
