"""A battle as a log: its entries and lines, undo, and whom it waits for. It knows no game."""
