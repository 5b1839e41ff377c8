"""Parser rules that keep what people type, such as `5*3*2` or `>_<`, from being read as markup."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

type BlockRule = Callable[[StateBlock, int, int, bool], bool]
type LinePredicate = Callable[[StateBlock, int, int], bool]

_LITERAL = re.compile(
    r"(?<=[0-9)%!])\*+(?=[0-9(])"  # 5*3, (1d6)*2
    r"|(?<=[A-Za-z0-9])\*(?=[A-Za-z0-9])"  # HP*2
    r"|(?<=[-><^;@=])_+(?=[-><^;@=])|\*_+\*(?!\w)"  # >_<, ^_^, *_*
    r"|(?<=[A-Za-z])(?<![\w*][A-Za-z])\*+(?=[A-Za-z])"  # d**n
    r"|\\_\(ツ\)_|\\\([^()\s]{1,12}\)/"  # \(^o^)/
    r"|\*{5,}|_{5,}|~{5,}"
    r"|\[\[[^][\n]*\]\](?![(\[])"  # a roll's mark
)
# The parser stops only at these, so other punctuation costs what a letter does.
_MARKUP_START = re.compile(r"[\n\\`*_\[\]]|~~|!\[|://|<(?=[^\s<>]+>)|&(?=#?\w+;)")
_LIST_ITEM = re.compile(r"(?:([-*])|[0-9]{1,9}([.)])) +\S")
_QUOTE = re.compile(r"(?:> ?)++(?<= )(?![0-9])[^\w\n]*\w")  # "> 5" is a comparison
_NEGATIVE_NUMBER = re.compile(r"- +[0-9]")
_CLOSED_FENCE = re.compile(r"```\w*\n(?s:.*?)\n[> ]*```")


def literals_plugin(parser: MarkdownIt) -> None:
    parser.inline.terminator_re = _MARKUP_START
    parser.inline.ruler.after("text", "literal", _parse_literal)


def _parse_literal(state: StateInline, silent: bool) -> bool:
    if not (match := _LITERAL.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def talk_blocks_plugin(parser: MarkdownIt) -> None:
    """Start a list, a quote or a block of code only where one is clearly meant."""
    interrupts = ["paragraph", "blockquote", "list"]
    for name, rule, predicate, chains in [
        ("list", rules_block.list_block, _starts_list, interrupts[:2]),
        ("blockquote", rules_block.blockquote, _starts_quote, interrupts),
        ("fence", rules_block.fence, _starts_closed_fence, interrupts),
    ]:
        parser.block.ruler.at(name, _restrict_rule(rule, predicate), {"alt": chains})


def _restrict_rule(rule: BlockRule, predicate: LinePredicate) -> BlockRule:
    def parse_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        return predicate(state, line, end_line) and rule(state, line, end_line, silent)

    return parse_block


def _match_line(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    return pattern.match(state.src, state.bMarks[line] + state.tShift[line])


def _starts_list(state: StateBlock, line: int, end_line: int) -> bool:
    """An outermost list has a second item. "+" is a sign, as is "-" before two numbers."""
    if not (first := _match_line(_LIST_ITEM, state, line)):
        return False
    if state.blkIndent:
        return True
    for following in range(line + 1, end_line):
        if not state.isEmpty(following):
            if all(_match_line(_NEGATIVE_NUMBER, state, each) for each in (line, following)):
                return False
            second = _match_line(_LIST_ITEM, state, following)
            is_indented = state.sCount[following] > state.sCount[line]
            if second or not is_indented:
                return bool(second and (is_indented or second.groups() == first.groups()))
    return False


def _starts_quote(state: StateBlock, line: int, end_line: int) -> bool:
    return bool(_match_line(_QUOTE, state, line))


def _starts_closed_fence(state: StateBlock, line: int, end_line: int) -> bool:
    return bool(_match_line(_CLOSED_FENCE, state, line))
