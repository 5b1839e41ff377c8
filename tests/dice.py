from collections import deque


class ScriptedDice:
    """Rolls what a test says, and then nothing but 1s."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.rolled = 0

    def will_roll(self, *faces):
        self.faces.extend(faces)

    def will_score(self, *rolls):
        """Script whole rolls, each as (dice, successes)."""
        for size, successes in rolls:
            tens = max(0, successes - size)
            assert tens <= size, f"{size} dice cannot give {successes} successes"
            sevens = successes - 2 * tens
            self.will_roll(*[10] * tens, *[7] * sevens, *[1] * (size - tens - sevens))

    def randint(self, a, b):
        self.rolled += 1
        return self.faces.popleft() if self.faces else a
