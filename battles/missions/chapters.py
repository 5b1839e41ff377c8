"""A mission's room as a story: what everyone could see, less the table talk and arithmetic."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from battles.log import history
from battles.log.games import game_of
from battles.log.lines import SPECTATOR, Line, LineKind
from battles.log.models import Battle
from battles.rooms.models import Post
from characters.rules.words import folded, listed
from ssq_site.core.markdown import convert_talk_to_document

from .boards import Board, Card
from .limits import WRITING
from .models import CalledTest, Mission

DRAFT = WRITING - 5_000  # which leaves the GM room to add to it
HIGH_POINTS = 10
Kind = Post.Kind
# A heading, a footnote or an open block of code would reach into the paragraphs that follow.
_BEYOND_A_POST = re.compile(r"(?m)^[ \t]*(?=#|```|~~~|[-=]+ *$|\[[^]\n]*\]:)")
_TOLD = (Kind.SAY, Kind.EMOTE, Kind.NARRATION, Kind.SCENE)


def has_story(mission: Mission) -> bool:
    return _public(mission).filter(kind__in=_TOLD).exclude(text="").exists()


class ChapterPart(NamedTuple):
    part: int
    text: str
    is_last: bool


def draft(mission: Mission, part: int = 1) -> ChapterPart:
    """A story too long for one entry of the journal has several parts. It is read only so far."""
    number, length, paragraphs = 1, 0, list[str]()
    for paragraph in _paragraphs(mission):
        length += len(paragraph) + 2
        if length > DRAFT and paragraphs:
            if number == part:
                return ChapterPart(number, "\n\n".join(paragraphs), is_last=False)
            number, length, paragraphs = number + 1, len(paragraph) + 2, []
        paragraphs.append(paragraph)
    return ChapterPart(number, "\n\n".join(paragraphs), is_last=True)


def _public(mission: Mission) -> QuerySet[Post]:
    return Post.objects.filter(room__mission=mission, is_deleted=False).heard_by(None).reverse()


def _paragraphs(mission: Mission) -> Iterator[str]:
    tests = CalledTest.objects.filter(post__room__mission=mission)
    cards = {card.test.post_id: card for card in Board(None, tests).cards}
    for post in _public(mission).iterator(500):
        if post.pk in cards:
            yield from _test(cards[post.pk])
        elif post.kind == Kind.BATTLE and post.battle:
            yield f"### {plain(post.text)}"
            if points := _high_points(post.battle):
                yield "\n".join(f"- {point}" for point in points)
        elif post.kind == Kind.GIFT and post.why:
            yield f"*{plain(post.why)}:* {plain(post.text)}"
        elif post.kind in (Kind.HEALTH, Kind.GIFT):
            if post.why:
                yield plain(post.why)
        elif post.text and (paragraph := _paragraph(post)):
            yield paragraph


def _paragraph(post: Post) -> str:
    words, name = post.text, plain(post.name)
    for rolled in (each for each in post.rolls if each.mark):
        words = re.sub(rf" ?{re.escape(rolled.mark)}", "", words, count=1)
    words = _BEYOND_A_POST.sub(r"\\", convert_talk_to_document(words))
    parts = (part for rolled in post.rolls if rolled.roll for part in rolled.roll.pool.parts)
    if not words or any(folded(part.source) == folded(f"{words} specialty") for part in parts):
        return ""
    forms = {
        Kind.SAY: f"**{name}:** {words}",
        Kind.EMOTE: f"**{name}** {words}",
        Kind.NARRATION: words,
        Kind.CAST: f"*Enter {name}.* {words}",
        Kind.SCENE: f"## {plain(post.text)}",
        Kind.PICTURE: f"*{plain(post.text)}*",
        Kind.RESULT: f"**{plain(post.text)}**",
    }
    return forms.get(Kind(post.kind), "")


def _test(card: Card) -> Iterator[str]:
    verbs = ("won", "lost") if card.test.is_contest else ("succeeded", "failed")
    told = [
        f"{listed(names)} {verb}."
        for verb, passed in zip(verbs, (True, False), strict=True)
        if (names := [seat.attempt.quester.name for seat in card.seats if seat.passed is passed])
    ]
    if told:
        asked = card.test.purpose or str(card.test)
        stop = "" if asked[-1] in ".?!…" else "."
        yield f"*{plain(' '.join([asked + stop, *told]))}*"


def _high_points(battle: Battle) -> list[str]:
    """The hardest hit; then the knock-outs, and what people put into words, from the end back."""
    game = game_of(battle)
    moves = history.entries(battle).filter(is_move=True, undone_by=None).defer("snapshot_data")
    events = (event for entry in moves.iterator(100) for event in game.events(entry))
    lines = [e for e in events if isinstance(e, Line) and SPECTATOR.may_see(e.audience)]
    places = range(len(lines) - 1, -1, -1)
    hits = (at for at in places if lines[at].kind is LineKind.HIT)
    hardest = sorted(hits, key=lambda at: -lines[at].damage)
    falls = [at for at in places if lines[at].kind is LineKind.KNOCKOUT]
    described = [at for at in places if lines[at].quote and lines[at].kind is not LineKind.GM]
    chosen = list(dict.fromkeys([*hardest[:1], *_in_turns(falls, described)]))[:HIGH_POINTS]
    return [
        plain(line.text + (f" “{line.quote}”" if line.quote else ""))
        for line in map(lines.__getitem__, sorted(chosen))
    ]


def _in_turns(*lists: list[int]) -> Iterable[int]:
    return (each[at] for at in range(HIGH_POINTS) for each in lists if at < len(each))


def plain(text: str) -> str:
    """Names and the site's own sentences are not Markdown."""
    return re.sub(r"([\\`*_~\[\]<>#|&])", r"\\\1", " ".join(text.split()))
