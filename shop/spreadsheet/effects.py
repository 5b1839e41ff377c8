"""A ware's effects and the conditions that they give, from its rows."""

from collections.abc import Sequence
from dataclasses import replace

from characters.forms.effects import usual_when
from characters.rules import limits
from characters.rules.attacks import Attack
from characters.rules.conditions import ICONS
from characters.rules.delivery import Delivery
from characters.rules.effects import KINDS, ROLLS, Condition, Effect, Per, When
from characters.rules.effects.instant import DirectDamage
from characters.rules.gear import Can
from characters.rules.words import folded

from .attacks import ABILITIES, attack_of
from .cells import (
    CONDITION_ROW,
    NO_EFFECT,
    Cells,
    Column,
    condition_cells,
    effect_cells,
    labels_of,
    shares_the_first_row,
    unescape,
    words_of,
)
from .fields import FIELDS, OF_A_CONDITION, OF_AN_ATTACK, OF_AN_EFFECT, TERMS
from .merging import with_effects, with_rows
from .provisos import WHOM
from .table import Row, plain

C = Column
_BORNE: Can = {"worn": True, "used": False, "hits": True}
_IN_A_CONDITIONS_ROW = {C.KIND, C.NAME, C.CONDITION, C.TEXT, C.TURNS, C.NEEDS, *OF_A_CONDITION}


class EffectRows:
    """The rows under one ware. `known` are the effects that it has, for what they leave out."""

    def __init__(
        self, own: Row, more: list[Row], known: tuple[Effect, ...], conditions: Sequence[Condition]
    ) -> None:
        self.own, self.known = own, known
        self.of_the_campaign = {folded(condition.name): condition for condition in conditions}
        self.labels = labels_of(known)
        self.known_conditions = {folded(label): old for old, label in self.labels.items()}
        self.heads: dict[str, Row] = {}  # each condition's own row, by its label
        self.parts: dict[str, list[Row]] = {}  # effects' rows by their condition, or by ""
        self.delivery: Delivery | None = None  # of a ware that is aimed, but is no attack
        self.made: dict[tuple[str, int], Condition] = {}
        for row in more:
            row.require_empty(f"That belongs in the row of {own[C.NAME]} itself.", *TERMS)
            if plain(row[C.KIND]) == CONDITION_ROW:
                self._add_head(row)
            else:
                self.parts.setdefault(_label(row, C.PART_OF), []).append(row)

    def effects(self, can: Can, attack: Attack | None) -> tuple[Effect, ...]:
        if attack and not attack.is_attack:
            self.delivery = attack.delivery
        own, known = self.own, self.known
        own.require_empty("That belongs in a row of its own.", C.PART_OF, *OF_A_CONDITION)
        if shares_the_first_row(known) and any(own[column] for column in OF_AN_EFFECT):
            effect_name = effect_cells(known[0], self.labels)[C.EFFECT]
            own = self.own = replace(own, cells={C.EFFECT: effect_name} | own.cells)
        if not own[C.EFFECT]:
            own.require_empty("That needs an Effect beside it.", *OF_AN_EFFECT)
        rows = [*([own] if own[C.EFFECT] else []), *self.parts.get("", [])]
        effects = self._listed(rows, known, can, depth=0)
        if len(effects) == len(rows):
            kept = self._updated(known, depth=0)
            effects = with_effects(kept, effects, in_first_row=bool(own[C.EFFECT]))
        self._check_all_are_given()
        return effects

    def _add_head(self, row: Row) -> None:
        others = (column for column in Column if column not in _IN_A_CONDITIONS_ROW)
        row.require_empty("A condition’s own row does not use that.", *others)
        if not (label := _label(row, C.CONDITION)):
            raise row.refusal("Name the condition.", C.CONDITION)
        if (first := self.heads.setdefault(label, row)) is not row:
            raise row.refusal(f"Row {first.number} is for that condition too.", C.CONDITION)

    def _check_all_are_given(self) -> None:
        """Or a slip in a name would drop its rows unseen."""
        given = {"", *self.known_conditions, *(label for label, _ in self.made)}
        named = [(row, C.CONDITION) for row in self.heads.values()]
        for row, column in [*named, *((rows[0], C.PART_OF) for rows in self.parts.values())]:
            if _label(row, column) not in given:
                raise row.refusal(f"No effect of {self.own[C.NAME]} gives that condition.", column)

    def _listed(
        self, rows: list[Row], known: Sequence[Effect], can: Can, depth: int
    ) -> tuple[Effect, ...]:
        wanted = [row for row in rows if plain(row[C.EFFECT]) != NO_EFFECT]
        if len(wanted) > limits.EFFECTS:
            why = f"One thing can have at most {limits.EFFECTS} effects."
            raise wanted[limits.EFFECTS].refusal(why)
        unseen = [effect_cells(effect, self.labels) for effect in known]
        return tuple(
            self._effect(_filled(row, unseen), can, depth, is_own=row is self.own) for row in wanted
        )

    def _effect(self, row: Row, can: Can, depth: int, *, is_own: bool) -> Effect:
        kind = KINDS[row.choice(C.EFFECT, words_of(KINDS))]
        uses = {
            C.AMOUNT: kind.has_amount,
            C.ROLLS: kind.has_rolls,
            C.TEXT: bool(kind.text_label),
            C.CONDITION: kind.has_condition,
            C.ATTACK_NAME: kind.has_attack,
            **dict.fromkeys(OF_AN_ATTACK, kind.has_attack or is_own),
            **dict.fromkeys(OF_A_CONDITION, False),
        }
        unused = (column for column, is_used in uses.items() if not is_used)
        row.require_empty(f"The effect “{row[C.EFFECT]}” does not use that.", *unused)
        attack = None
        if kind.has_attack:
            attack = attack_of(row, row.text(C.ATTACK_NAME, FIELDS["a_name"]))
        effect = Effect(
            kind.key,
            row.whole(C.AMOUNT, FIELDS["amount"], 0),
            row.choice(C.WHEN, words_of(When), usual_when(used=can["used"], hits=can["hits"])),
            row.choice(C.WHOM, WHOM, kind.usual_whom),
            row.choices(C.ROLLS, ROLLS),
            row.whole(C.TURNS, FIELDS["turns"], 0),
            attack,
            row.choice(C.COUNTED, words_of(Per), Per.FLAT),
            row.proviso(C.ONLY_IF),
            row.whole(C.TICKS, FIELDS["ticks"], 0),
            self._given(row, depth + 1) if kind.has_condition else None,
            row.text(C.TEXT, FIELDS["text"]) if kind.text_label else "",
        )
        # In a file, direct damage is called "self damage", so its name says whom it is for.
        if not (row[C.WHOM] or depth or isinstance(kind, DirectDamage)):
            effect = replace(effect, whom=effect.get_default_target(self.delivery))
        if why := effect.objection(**can, in_condition=depth > 0):
            raise row.refusal(why)
        return effect

    def _given(self, row: Row, depth: int) -> Condition:
        label = _label(row, C.CONDITION)
        if depth > limits.CONDITION_DEPTH:
            raise row.refusal("A condition can give another, but that one cannot give a third.")
        if not any(
            label in some for some in (self.heads, self.known_conditions, self.of_the_campaign)
        ):
            names = ", ".join(condition.name for condition in self.of_the_campaign.values())
            hint = f"or describe another in a row of the Kind “{CONDITION_ROW}”"
            raise row.refusal(f"Choose from: {names}; {hint}.", C.CONDITION)
        return self._condition(label, depth)

    def _condition(self, label: str, depth: int) -> Condition:
        if (label, depth) in self.made:
            return self.made[label, depth]
        old, rows = self.known_conditions.get(label), self.parts.get(label, [])
        if label in self.heads:
            condition = _head(self.heads[label], old, self.labels)
        else:
            condition = old = old or self.of_the_campaign[label]
        known = old.effects if old else ()
        effects = self._listed(rows, known, _BORNE, depth)
        if len(effects) == len(rows):
            effects = with_rows(self._updated(known, depth), effects)
        if len(effects) > limits.EFFECTS:
            raise rows[-1].refusal(f"A condition can have at most {limits.EFFECTS} effects.")
        self.made[label, depth] = replace(condition, effects=effects)
        return self.made[label, depth]

    def _updated(self, known: Sequence[Effect], depth: int) -> list[Effect]:
        """An effect whose row is left out still gives its condition as the file describes it."""
        return [
            replace(effect, condition=self._condition(folded(label), depth + 1))
            if effect.condition and (label := self.labels.get(effect.condition))
            else effect
            for effect in known
        ]


def _label(row: Row, column: Column) -> str:
    return folded(unescape(row[column]))


def _head(row: Row, old: Condition | None, labels: dict[Condition, str]) -> Condition:
    """All of a condition but its effects."""
    if old:
        row = replace(row, cells=condition_cells(old, labels[old]) | row.cells)
    return Condition(
        row.text(C.TEXT if row[C.TEXT] else C.CONDITION, FIELDS["a_name"]),
        row.choice(C.ICON, words_of(ICONS), ICONS[0]),
        (),
        row.whole(C.TURNS, FIELDS["turns"], 0),
        row.flag(C.ENDS_ON_HIT),
        row.text(C.ENDS_ON_TAG, FIELDS["any_name"]),
        row.flag(C.ENDS_AT_TURN),
        row.choice(C.ENDS_ON_TEST, ABILITIES) if row[C.ENDS_ON_TEST] else None,
        row.whole(C.NEEDS, FIELDS["needs"], 1),
    )


def _filled(row: Row, unseen: list[Cells]) -> Row:
    """With the columns that the file lacks, from the same known effect or the next of its sort."""

    def is_untouched(cells: Cells) -> bool:
        return all(cell == row.cells.get(column, cell) for column, cell in cells.items())

    alike = [cells for cells in unseen if plain(cells[C.EFFECT]) == plain(row[C.EFFECT])]
    if not alike:
        return row
    cells = next(filter(is_untouched, alike), alike[0])
    unseen.remove(cells)
    return replace(row, cells=cells | row.cells)
