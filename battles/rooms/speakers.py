"""Whom a member can speak as, and whom they can name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from battles.log.lines import THE_GM
from characters.models import Quester
from characters.rules.refusal import Refusal
from characters.rules.words import folded, normalize_for_search
from ssq_site.campaigns.models import Member

from .models import CastMember
from .whisper_detection import find_whisper_command

ARTICLES = ("the", "a", "an")
_LONGEST_NAME = 12  # in words


@dataclass(frozen=True)
class Speaker:
    key: str  # as a form sends it
    name: str
    colour: str = "slate"
    quester: Quester | None = None
    cast_member: CastMember | None = None

    @classmethod
    def of(cls, who: Quester | CastMember) -> Self:
        if isinstance(who, Quester):
            return cls(f"quester-{who.pk}", who.name, who.colour, quester=who)
        return cls(f"cast-{who.pk}", who.name, who.colour, cast_member=who)


NARRATOR = Speaker("gm", THE_GM)
THEMSELVES = Speaker("ooc", "Out of character")


def speakers_of(member: Member, mission_id: int | None) -> list[Speaker]:
    """The usual one comes first."""
    own = Quester.objects.in_play().filter(campaign=member.campaign_id, owner=member.user_id)
    questers = list(own.only("name", "colour", "figure", "portrait"))
    if mission_id and len(questers) > 1:
        going = set(own.filter(missions=mission_id).values_list("pk", flat=True))
        questers.sort(key=lambda quester: quester.pk not in going)
    if member.is_gm:
        return [NARRATOR, THEMSELVES, *map(Speaker.of, questers), *map(Speaker.of, cast_of(member))]
    return [*map(Speaker.of, questers), THEMSELVES]


def cast_of(member: Member) -> list[CastMember]:
    cast = CastMember.objects.filter(campaign=member.campaign_id)
    return list(cast.defer("known", "secret_notes"))


class Hearer(NamedTuple):
    name: str
    user_id: int | None  # None for the GMs


THE_GMS = Hearer("the GM", None)


def hearers_in(campaign_id: int) -> list[Hearer]:
    """Each member, by their own name and by their Questers'."""
    members = Member.objects.filter(campaign=campaign_id).values_list("user__name", "user_id")
    questers = Quester.objects.in_play().filter(campaign=campaign_id).values_list("name", "owner")
    return [THE_GMS, *map(Hearer._make, [*members, *questers])]


def require_no_whisper(campaign_id: int, text: str) -> None:
    """Raise `Refusal` if `text`, which is about to be shown, may contain a whisper."""
    if command := find_whisper_command(text, lambda: (h.name for h in hearers_in(campaign_id))):
        raise Refusal(
            f"Nothing was sent: “{command[:40]}” looks like a whisper. Send a whisper by itself, "
            "beginning with /w, a space and a name: /w gm psst. "
            "To show it as text, put it between `backticks`."
        )


def named_first[T](text: str, named: Iterable[tuple[str, T]]) -> tuple[list[T], str]:
    """Those whose name the text begins with, and the rest of it. A first name will do.

    Accents are ignored, except to choose between names that differ only by them.
    """
    whole, first = defaultdict(list), defaultdict(list)
    for name, who in named:
        word, _, rest = _bare(name).partition(" ")
        first_name = _bare(rest.partition(" ")[0] if word in ARTICLES else word)
        whole[normalize_for_search(_bare(name))].append((_bare(name), who))
        first[normalize_for_search(first_name)].append((first_name, who))
    ends = [word.end() for word in re.finditer(r"\S+", text)][:_LONGEST_NAME]
    tries = [(whole, end) for end in reversed(ends)]
    for names, end in [*tries, *((first, end) for end in ends[:1])]:
        typed_name = _bare(text[:end])
        if found := names.get(normalize_for_search(typed_name)):
            exact = [who for name, who in found if name == typed_name]
            return exact or [who for _, who in found], text[end:].strip()
    return [], text


def _bare(name: str) -> str:
    return folded(name).removeprefix("@").strip("\"',.:;!?").removesuffix("'s")
