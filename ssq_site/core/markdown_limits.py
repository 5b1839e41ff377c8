"""The limits of a Markdown text, enforced while it is parsed so that parsing stops at the first."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from characters.rules.refusal import Refusal

MAX_NESTING_DEPTH = 10  # of quotes and lists together
MAX_TABLE_CELLS = 5_000  # in all the tables of one text

_BASE_STEPS = 300
# What these cost, measured in other steps.
_BLOCK_STEPS = 3
_BRACKET_STEPS = 4
_URL_STEPS = 16
_LINK_CHARACTERS_PER_STEP = 4
_CONTAINER_TAGS = ("blockquote", "li")
_TOO_MANY_QUOTES = re.compile(rf"(?:> ?){{{MAX_NESTING_DEPTH + 1},}}+(?<= )\S")
_DESTINATION = re.compile(r"\]\(\s*\S*")
_ALL_BLOCK_CHAINS = ["paragraph", "reference", "blockquote", "list"]


class LimitError(Refusal):
    """A stated limit is exceeded. Saving refuses the text; stored text is shown unformatted."""


class StepBudgetError(Exception):
    """The markup is denser than any writing. The text is accepted, and shown unformatted."""


@dataclass
class StepCounter:
    """The steps spent on several texts, for a page that limits their sum."""

    step_count: int = 0


@dataclass
class _Usage:
    remaining_steps: int
    nesting_depth: int = 0
    cell_count: int = 0
    counted_tokens: int = 0

    def spend(self, steps: int) -> None:
        self.remaining_steps -= steps
        if self.remaining_steps < 0:
            raise StepBudgetError

    def count_new_tokens(self, tokens: list[Token]) -> None:
        previous_cell_count = self.cell_count
        for token in tokens[self.counted_tokens :]:
            self.cell_count += token.type in ("th_open", "td_open")
            self.nesting_depth += token.nesting * (token.tag in _CONTAINER_TAGS)
            if self.nesting_depth > MAX_NESTING_DEPTH:
                raise _build_nesting_error(token.map[0] if token.map else 0)
        self.counted_tokens = len(tokens)
        if self.cell_count > MAX_TABLE_CELLS:
            raise LimitError(
                f"The tables of one text hold at most {MAX_TABLE_CELLS:,} cells, empty ones "
                "included. Split the text, or shorten its tables."
            )
        self.spend(self.cell_count - previous_cell_count)


def _build_nesting_error(line_index: int) -> LimitError:
    return LimitError(
        f"Line {line_index + 1}: quotes and lists nest at most {MAX_NESTING_DEPTH} deep."
    )


def parse_within_limits(
    parser: MarkdownIt, text: str, max_steps: int, counter: StepCounter | None = None
) -> list[Token]:
    """Parse with `limits_plugin`, in no more steps than `max_steps` or the length of `text`."""
    usage = _Usage(budget := min(_BASE_STEPS + len(text), max_steps))
    if text.count("[") * _BRACKET_STEPS > max_steps:
        raise StepBudgetError
    try:
        return parser.parse(text, {"usage": usage})
    finally:
        if counter:
            counter.step_count += budget - usage.remaining_steps


def validate_blocks(parser: MarkdownIt, text: str, max_steps: int) -> None:
    """Raise `LimitError` if `text` exceeds a limit within `max_steps`. Inline markup has none."""
    usage, tokens = _Usage(max_steps), list[Token]()
    try:
        parser.block.parse(text, parser, {"usage": usage}, tokens)
        usage.count_new_tokens(tokens)
    except StepBudgetError:
        pass


def limits_plugin(parser: MarkdownIt) -> None:
    """Add rules that match nothing. They run first, so they see each step of the parser."""
    parser.block.ruler.before("table", "limits", _count_block_step, {"alt": _ALL_BLOCK_CHAINS})
    parser.core.ruler.after("block", "block_limits", _count_last_blocks)
    parser.inline.ruler.before("text", "limits", _count_inline_step)
    parser.core.ruler.push("link_limits", _count_link_lengths)


def _count_block_step(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    usage: _Usage = state.env["usage"]
    usage.count_new_tokens(state.tokens)
    usage.spend(1 if silent else _BLOCK_STEPS)
    # Each level scans all the quote's lines before it opens, which could use up the budget first.
    start = state.bMarks[line] + state.tShift[line]
    if not state.is_code_block(line) and _TOO_MANY_QUOTES.match(state.src, start):
        raise _build_nesting_error(line)
    return False


def _count_last_blocks(state: StateCore) -> None:
    state.env["usage"].count_new_tokens(state.tokens)


def _count_inline_step(state: StateInline, silent: bool) -> bool:
    steps = 1
    if state.src.startswith(("<", "://"), state.pos):
        steps = _URL_STEPS
    elif state.src.startswith(("[", "!["), state.pos):
        # Destinations can contain each other, and each is scanned to its end.
        destination = _DESTINATION.search(state.src, state.pos)
        length = len(destination[0]) if destination else 0
        steps = _BRACKET_STEPS + length // _LINK_CHARACTERS_PER_STEP
    state.env["usage"].spend(steps)
    return False


def _count_link_lengths(state: StateCore) -> None:
    """A reference repeats its address and title at each use."""
    children = (child for token in state.tokens for child in token.children or ())
    length = sum(len(str(value)) for child in children for value in child.attrs.values())
    state.env["usage"].spend(length // _LINK_CHARACTERS_PER_STEP)
