"""Markdown that people typed, made safe to show inside one of our pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .markdown_limits import (
    MAX_NESTING_DEPTH,
    LimitError,
    StepBudgetError,
    StepCounter,
    limits_plugin,
    parse_within_limits,
    validate_blocks,
)
from .markdown_rules import literals_plugin, talk_blocks_plugin

SCHEMES = ("http", "https", "mailto")
LONGEST_ADDRESS = 2_000
LOWEST_HEADING = 6
# A step is a line, a table cell, a run of text or a piece of markup.
MAX_DOCUMENT_STEPS = 25_000
MAX_POST_STEPS = 1_000


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name)
        scheme = re.match(r"([^/?#]*):", url)
        return len(url) <= LONGEST_ADDRESS and (not scheme or scheme[1].lower() in SCHEMES)


def _build_parser(**options: bool) -> MarkdownIt:
    # People who do not know Markdown expect a new line to stay one.
    # `maxNesting`, past which text is dropped, is above the 2 levels that each list nests by.
    defaults = {"html": False, "breaks": True, "maxNesting": 2 * MAX_NESTING_DEPTH + 4}
    parser = _Parser("commonmark", defaults | options).enable("strikethrough")
    return parser.use(literals_plugin).use(limits_plugin)


_parser = _build_parser().enable("table")
_html_parser = _build_parser(html=True).enable("table")
# In talk, "#1 fan" is no heading and "[Moth]: hello" no footnote, and a pasted address is a link.
_talk = _build_parser(linkify=True).enable("linkify").use(talk_blocks_plugin)
_talk.disable(["heading", "lheading", "code", "reference", "hr", "entity"])
_talk.core.ruler.disable("linkify")  # the inline rule of that name finds each "http://" cheaply
_talk.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]

_BLOCK_MARKER = re.compile(r"^ *(?:[0-9]+(?=[.)](?: |$))|(?=>|[-+*](?: |$)|[*_]{3,} *$))")
_HTML_START = r"(?P<html>\\?<(?=[A-Za-z/!?]))"
_CODE_OR_AUTOLINK = r"(?<!`)(?P<ticks>`{1,4})(?!`)(?s:.*?)(?<!`)(?P=ticks)(?!`)|<https?://[^\s<>]*>"


def validate_document(text: str) -> None:
    """Raise `LimitError`, a `Refusal`, if `text` is past a limit of `render`."""
    validate_blocks(_parser, text, MAX_DOCUMENT_STEPS)


def validate_talk(text: str) -> None:
    """Raise `LimitError`, a `Refusal`, if `text` is past a limit of `render_talk`."""
    validate_blocks(_talk, text, MAX_DOCUMENT_STEPS)


def render(text: str, *, under: int, counter: StepCounter | None = None) -> SafeString:
    """HTML for a place beneath a heading of level `under`."""
    if (tokens := _parse(_parser, text, MAX_DOCUMENT_STEPS, counter)) is None:
        return _render_plain(text)
    _fit_headings(tokens, under)
    return _html(tokens)


def render_talk(text: str, *, counter: StepCounter | None = None) -> SafeString:
    """The lighter kind, for a post. Markup that would leave it blank is shown as typed."""
    tokens = _parse(_talk, text, MAX_POST_STEPS, counter) or []
    if not any((_words(t.children) if t.children else t.content).strip() for t in tokens):
        return _render_plain(text)
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", int(token.info))  # "3." after "1." stays 3
    return _html(tokens)


def convert_talk_to_document(text: str) -> str:
    """Escape each line that is plain in a post, but would start a list or a quote in `render`."""
    lines = text.split("\n")
    for token in _parse(_talk, text, MAX_POST_STEPS) or ():
        if token.type == "paragraph_open" and token.level == 0 and token.map:
            for index in range(*token.map):
                lines[index] = _BLOCK_MARKER.sub(r"\g<0>\\", lines[index], count=1)
    return "\n".join(lines)


def escape_html(text: str) -> str:
    """Return Markdown in which a reader that allows HTML finds none. Code stays as it is."""

    def escape_start(match: re.Match[str]) -> str:
        return "&lt;" if match["html"] else match[0]

    escaped = re.sub(rf"\\\\|{_CODE_OR_AUTOLINK}|{_HTML_START}", escape_start, text)
    # Backticks that pair up here may not do so in Markdown, for example across paragraphs.
    tokens = _parse(_html_parser, escaped, MAX_DOCUMENT_STEPS)
    types = {each.type for token in tokens or () for each in (token, *(token.children or ()))}
    if tokens is None or types & {"html_block", "html_inline"}:
        return re.sub(rf"\\\\|{_HTML_START}", escape_start, text)
    return escaped


def _parse(
    parser: MarkdownIt, text: str, max_steps: int, counter: StepCounter | None = None
) -> list[Token] | None:
    try:
        return parse_within_limits(parser, text, max_steps, counter)
    except LimitError, StepBudgetError:
        return None


def _render_plain(text: str) -> SafeString:
    return mark_safe(linebreaks(text, autoescape=True) if text else "")


def _html(tokens: Sequence[Token]) -> SafeString:
    for token in tokens:
        if token.children:
            token.children = list(_without_images(token.children))
            for link in (child for child in token.children if child.type == "link_open"):
                link.attrSet("rel", "nofollow noreferrer")
        # A table's alignment comes as an inline style, which the CSP forbids.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    # Typed angle brackets are escaped by now, so these tags are the parser's own.
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    return mark_safe(html.replace("</table>", "</table></div>"))


def excerpt(text: str, length: int) -> str:
    """The opening words, as plain text, without the headings."""
    opening = text[: length * 10]
    if tokens := _parse(_parser, opening, MAX_POST_STEPS):
        pairs = pairwise(tokens)
        opening = " ".join(_words(t.children or []) for b, t in pairs if b.type != "heading_open")
    return Truncator(" ".join(opening.split())).chars(length)


def _words(tokens: Sequence[Token]) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens)


def _fit_headings(tokens: Sequence[Token], under: int) -> None:
    """Keep the writer's nesting, but start one level down and never skip a level."""
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(under + len(above), LOWEST_HEADING)}"


def _without_images(tokens: Sequence[Token]) -> Iterator[Token]:
    """A picture becomes a link to it, so that reading a page tells no other site about it."""
    links_open = 0
    for token in tokens:
        links_open += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type != "image":
            yield token
            continue
        words = Token("text", "", 0, content=_words(token.children or []) or "picture")
        if links_open:
            yield words
        else:
            yield Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
            yield from (words, Token("link_close", "a", -1))
