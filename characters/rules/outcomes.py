"""How a roll fares against a test's target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    successes: int
    target: int

    @property
    def passed(self) -> bool:
        """Meeting the target is enough."""
        return self.successes >= self.target

    @property
    def margin(self) -> int:
        return max(0, self.successes - self.target)

    def __str__(self) -> str:
        if not self.passed:
            return f"Failed, {self.target - self.successes} short"
        return f"Passed, margin {self.margin}" if self.margin else "Passed"
