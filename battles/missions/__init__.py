"""Missions, the journal, and tests outside a battle."""
