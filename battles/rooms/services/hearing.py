"""Who says a typed line, and to whom. Rooms and battles both start here."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from battles.rooms import typed
from battles.rooms.speakers import (
    ARTICLES,
    THE_GMS,
    THEMSELVES,
    Hearer,
    Speaker,
    hearers_in,
    named_first,
    require_no_whisper,
    speakers_of,
)
from battles.rooms.typed import Command, Hint, Manner, Talk
from characters.rules.refusal import Refusal
from characters.rules.words import listed, normalize_for_search
from ssq_site.campaigns.models import Member

from . import cast

WHISPERS = ("w", "whisper")
_ADDRESS = r"/(?:as|w|whisper|secret)\b"
_NAME_AND_COLON = re.compile(r"((?:[^\s:,!?]+ ){0,3}[^\s:,!?]+):(?:\s+|$)")
_NAME_ALONE = re.compile(r"([A-Z]\w+(?: [A-Z]\w+){1,2})")
_FIRST_WORD = re.compile(rf"((?:(?:{'|'.join(ARTICLES)}) )?\S+)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    talk: Talk
    speaker: Speaker | None = None  # if the line itself says who
    hearer: Hearer | None = None  # of a whisper

    @property
    def is_empty(self) -> bool:
        """As `/as Toad` is, which only chooses the speaker."""
        return not (self.talk.words or self.talk.rolls)


def hear(member: Member, text: str) -> Said | Command | Hint:
    """Call it in the transaction that posts the line, as it may add to the cast."""
    said = _hear(member, text)
    if isinstance(said, Command):
        require_no_whisper(member.campaign_id, said.rest)  # which a game may show as a description
    elif isinstance(said, Said):
        require_no_whisper(member.campaign_id, said.talk.words if said.hearer else text)
    return said


def _hear(member: Member, text: str) -> Said | Command | Hint:
    line = typed.read(text)
    if isinstance(line, Talk):
        is_aside = line.manner is Manner.OUT_OF_CHARACTER
        return Said(line, THEMSELVES if is_aside else None)
    if isinstance(line, Command) and line.word == "as":
        speaker, rest = _speaker(member, line.rest)
        said = _rest(member, rest)
        return replace(said, speaker=said.speaker or speaker)
    if isinstance(line, Command) and line.word in WHISPERS:
        hearer, rest = _hearer(member, line.rest)
        if (said := _rest(member, rest)).is_empty:
            raise Refusal(f"Add what to whisper to {hearer.name}.")
        if said.hearer:
            raise Refusal("A whisper goes to one person.")
        return replace(said, hearer=hearer)
    if isinstance(line, Command) and line.word == "secret" and member.is_gm:
        if (said := _rest(member, line.rest)).is_empty:
            raise Refusal("Add a roll or a note, as in /secret q5.")
        return replace(said, hearer=THE_GMS)
    return line


def _rest(member: Member, text: str) -> Said:
    """What follows a name may say who speaks or hears, but is no other command."""
    is_addressed = re.match(_ADDRESS, text, re.IGNORECASE)
    if is_addressed and len(re.findall(rf"(?:^|\s){_ADDRESS}", text, re.IGNORECASE)) > 1:
        raise Refusal("A line has one speaker, and a whisper goes to one person.")
    if is_addressed and isinstance(said := _hear(member, text), Said):
        return said
    line = typed.talk(text)
    return Said(line, THEMSELVES if line.manner is Manner.OUT_OF_CHARACTER else None)


def _hearer(member: Member, text: str) -> tuple[Hearer, str]:
    everyone = hearers_in(member.campaign_id)
    found, rest = named_first(text, ((hearer.name, hearer) for hearer in everyone))
    if THE_GMS in found:
        return THE_GMS, rest
    if len({hearer.user_id for hearer in found}) == 1:
        return found[0], rest
    names = listed(dict.fromkeys(hearer.name for hearer in found or everyone))
    raise Refusal(f"Nothing was sent. After /w, name one of {names}.")


def _speaker(member: Member, text: str) -> tuple[Speaker, str]:
    voices = [(each.name, each) for each in speakers_of(member, None) if each is not THEMSELVES]
    found, rest = named_first(text, voices)
    spelt_out = _NAME_AND_COLON.match(text) or _NAME_ALONE.fullmatch(text)
    known = text.removesuffix(rest).split()
    if spelt_out and len(known) == 1 < len(spelt_out[1].split()) and ":" in spelt_out[0]:
        found = []  # "Toad Guard: halt" is not Toad
    if len(found) == 1:
        return found[0], rest
    if found:
        raise Refusal(f"Which do you mean? There is {listed(each.name for each in found)}.")
    if not member.is_gm:
        raise Refusal("Only a GM speaks for the cast. After /as, name a Quester of yours.")
    new = spelt_out or _FIRST_WORD.match(text)
    if not (new and (name := new[1].strip('",“”'))):
        raise Refusal("Say who speaks, as in /as Old Toad: hello.")
    if ":" not in new[0]:
        _require_no_slip(name, [name for name, _ in voices])
    return Speaker.of(cast.make_up(member.campaign, name)), text[new.end() :]


def _require_no_slip(name: str, names: list[str]) -> None:
    """Or a slip of the finger would add to the cast, in front of everyone."""
    keys = {normalize_for_search(each): each for each in names}
    words = {word: each for key, each in keys.items() for word in (key, *key.split())}
    if like := get_close_matches(normalize_for_search(name), words, 1, cutoff=0.8):
        raise Refusal(f"Did you mean {words[like[0]]}? For someone new, add a colon: /as {name}:")
