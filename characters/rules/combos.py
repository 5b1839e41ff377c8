"""Chaining actions in one turn."""

from dataclasses import dataclass

from .actions import Action
from .attacks import Attack
from .dice import Pool
from .words import counted

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


@dataclass(frozen=True)
class Combo:
    actions: tuple[Action, ...] = ()

    @property
    def speed(self) -> int:
        return max((action.speed for action in self.actions), default=0)

    @property
    def room(self) -> int:
        """How many more actions Rate allows. Only meaningful once the combo has begun."""
        return min(action.rate for action in self.actions) + 1 - len(self.actions)

    def then(self, action: Action) -> Combo:
        return Combo((*self.actions, action))

    def objection_to(self, action: Action) -> str | None:
        """Why the action cannot come next, or None if it can."""
        if action.once_a_turn and action in self.actions:
            return f"Only one {action.name} is allowed in a turn."
        longer = self.then(action)
        if longer.room >= 0:
            return None
        lowest = min(longer.actions, key=lambda each: each.rate)
        most = counted(lowest.rate + 1, "action")
        return f"{lowest.name} has Rate {lowest.rate}: a turn with it holds at most {most}."

    def next_pool(self, ability: Pool, attack: Attack) -> Pool:
        """The dice for the next attack: a die fewer for each attack already made."""
        made = sum(action.is_attack for action in self.actions)
        ordinal = _ORDINALS[made] if made < len(_ORDINALS) else f"{made + 1}th"
        return ability.plus(attack.name, attack.modifier).plus(f"{ordinal} attack", -made)
