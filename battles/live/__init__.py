"""The live page: who is looking, what each is shown, and what they send. It knows no game."""
