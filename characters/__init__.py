"""Questers: the builder, sheets, Brawl Moves and the ledger."""
