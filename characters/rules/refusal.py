class Refusal(Exception):
    """A broken rule. Its text is a sentence for the player; any other exception is a bug."""
