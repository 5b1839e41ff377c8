"""Standard dice notation: the parser of a formula such as `(4d6kh3+2)*2`, and its evaluation."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from characters.rules import limits
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal

MAX_SIDES = 1_000
MAX_FORMULA_LENGTH = 100  # in characters, which also bounds the parser's recursion
MAX_EXTRA_DICE = 500  # that one term gains by exploding
MAX_TOTAL = 999_999_999

DICE_PATTERN = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)"
_DICE_TERM = re.compile(
    r"(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|%)(?P<explodes>!)?"
    r"(?:(?P<selector> ?[kd][hl]|k|d(?=[0-9])| k(?=[0-9])| d(?=1\b))"
    r"(?P<amount>[0-9]{0,9})(?![a-wyz])"
    r"|,? +(?P<verb>keep|drop) +(?:the +)?(?P<end>highest|lowest)\b"
    r"(?: +(?P<spelled_amount>[0-9]{1,9})\b)?)?"
    r"(?(explodes)|(?P<explodes_last>!)?)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,3})?")
_OPERAND_START = r"(?= *-?(?:\( *-?)*(?:[0-9]|d[0-9%]))"
# By precedence, the lowest first. A symbol with no operand after it is not part of the formula.
_OPERATOR_PATTERNS = [
    re.compile(rf" *([{symbols}]){_OPERAND_START} *", re.IGNORECASE) for symbols in ("-+", "*x×/÷")
]
_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    **dict.fromkeys("*x×", operator.mul),
    **dict.fromkeys("/÷", operator.truediv),
}
_OPENING, _CLOSING, _MINUS = re.compile(r"\( *"), re.compile(r" *\)"), re.compile("-")


class RolledDie(NamedTuple):
    face: int
    is_dropped: bool
    has_exploded: bool


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    explodes: bool = False
    selector: str = ""  # "kh", "kl", "dh" or "dl": keep or drop the highest or lowest
    selected_count: int = 1

    def __str__(self) -> str:
        selection = f"{self.selector}{self.selected_count}" if self.selector else ""
        return f"{self.count}d{self.sides}{'!' * self.explodes}{selection}"

    def validate(self) -> None:
        if not 1 <= self.sides <= MAX_SIDES:
            raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides, not {self.sides:,}.")
        if self.explodes and self.sides == 1:
            raise Refusal(f"{self} would explode for ever. An exploding die has 2 or more sides.")
        max_selected = self.count - self.selector.startswith("d")
        if self.selector and not 1 <= self.selected_count <= max_selected:
            verb = "keep" if self.selector.startswith("k") else "drop"
            raise Refusal(f"{self} cannot {verb} {self.selected_count} of {self.count} dice.")

    def roll(self, dice: Dice) -> list[RolledDie]:
        """An exploded die adds a die right after itself. `selector` then applies to them all."""
        faces: list[int] = []
        for _ in range(self.count):
            faces.append(dice.randint(1, self.sides))
            while self.explodes and faces[-1] == self.sides:
                if len(faces) >= self.count + MAX_EXTRA_DICE:
                    raise Refusal(f"{self} exploded more than {MAX_EXTRA_DICE} times.")
                faces.append(dice.randint(1, self.sides))
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse="h" in self.selector)
        selected, others = ranked[: self.selected_count], ranked[self.selected_count :]
        dropped = {"k": set(others), "d": set(selected)}.get(self.selector[:1], set())
        return [
            RolledDie(face, index in dropped, self.explodes and face == self.sides)
            for index, face in enumerate(faces)
        ]


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: Expression
    right: Expression


type Expression = DiceTerm | Fraction | Operation


class FormulaSyntaxError(Refusal):
    pass


class _Parser:
    """Recursive descent over `text`. `index` is the end of what has been parsed."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.start, self.index = text, start, start

    def consume(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.index):
            self.index = match.end()
            if self.index - self.start > MAX_FORMULA_LENGTH:
                raise FormulaSyntaxError(f"A formula has at most {MAX_FORMULA_LENGTH} characters.")
        return match

    def parse_expression(self, precedence: int = 0) -> Expression:
        if precedence == len(_OPERATOR_PATTERNS):
            return self.parse_operand()
        left = self.parse_expression(precedence + 1)
        while symbol := self.consume(_OPERATOR_PATTERNS[precedence]):
            left = Operation(symbol[1].lower(), left, self.parse_expression(precedence + 1))
        return left

    def parse_operand(self) -> Expression:
        if term := self.consume(_DICE_TERM):
            return _build_term(term)
        if number := self.consume(_NUMBER):
            return Fraction(number[0])
        if self.consume(_MINUS):
            return Operation("-", Fraction(0), self.parse_operand())
        if self.consume(_OPENING):
            inner = self.parse_expression()
            if self.consume(_CLOSING):
                return inner
        expected = "a “)”" if "(" in self.text[self.start : self.index] else "dice or a number"
        raise FormulaSyntaxError(
            f"The formula needs {expected} after “{self.text[self.start : self.index]}”."
        )


def _build_term(match: re.Match[str]) -> DiceTerm:
    selector = match["verb"][0] + match["end"][0] if match["verb"] else match["selector"] or ""
    selector = selector.strip().lower()
    return DiceTerm(
        count=int(match["count"] or 1),
        sides=100 if match["sides"] == "%" else int(match["sides"]),
        explodes=bool(match["explodes"] or match["explodes_last"]),
        selector={"k": "kh", "d": "dl"}.get(selector, selector),
        selected_count=int(match["amount"] or match["spelled_amount"] or 1),
    )


def parse_formula(text: str, start: int) -> tuple[Expression, int]:
    """Return the longest expression at `text[start:]`, and the index of its end."""
    parser = _Parser(text, start)
    return parser.parse_expression(), parser.index


def iter_nodes(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Operation):
        yield from iter_nodes(expression.left)
        yield from iter_nodes(expression.right)


def get_dice_terms(expression: Expression) -> list[DiceTerm]:
    return [node for node in iter_nodes(expression) if isinstance(node, DiceTerm)]


def is_sum_of_dice(expression: Expression, *, allow_modifiers: bool = False) -> bool:
    """Whether all dice are added. `allow_modifiers` permits adding or subtracting numbers."""
    if not isinstance(expression, Operation):
        return allow_modifiers or isinstance(expression, DiceTerm)
    is_added = expression.symbol == "+" or (
        expression.symbol == "-" and isinstance(expression.right, Fraction)
    )
    sides = (expression.left, expression.right)
    return is_added and all(is_sum_of_dice(s, allow_modifiers=allow_modifiers) for s in sides)


def roll_expression(expression: Expression, dice: Dice) -> tuple[Fraction, list[list[RolledDie]]]:
    """Return the exact value, and the dice of each term from left to right."""
    terms = get_dice_terms(expression)
    dice_count = sum(term.count for term in terms)
    if dice_count > limits.POOL or not all(term.count for term in terms):
        raise Refusal(f"Roll 1 to {limits.POOL} dice at once.")
    for term in terms:
        term.validate()
    groups: list[list[RolledDie]] = []

    def evaluate(node: Expression) -> Fraction:
        if isinstance(node, Operation):
            return _OPERATORS[node.symbol](evaluate(node.left), evaluate(node.right))
        if isinstance(node, DiceTerm):
            groups.append(node.roll(dice))
            return Fraction(sum(die.face for die in groups[-1] if not die.is_dropped))
        return node

    try:
        value = evaluate(expression)
    except ZeroDivisionError:
        raise Refusal("The formula divides by zero.") from None
    if abs(value) > MAX_TOTAL:
        raise Refusal(f"A roll’s total is at most {MAX_TOTAL:,}.")
    return value, groups
