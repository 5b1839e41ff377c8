"""The SSQ tick battle: its pages, its bestiary and its ties to Questers."""
