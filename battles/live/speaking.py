"""Talk and free rolls in a battle, by the speakers that a room has."""

from battles.log import writer
from battles.log.lines import GM_ONLY, Detail, Line, LineKind
from battles.rooms.rolls import Asked, AskedPool, AskedSum, Rolled
from battles.rooms.services import cast
from battles.rooms.services.hearing import Said
from battles.rooms.speakers import NARRATOR, THEMSELVES, Speaker, cast_of
from battles.rooms.typed import Manner
from characters.rules.abilities import Ability
from characters.rules.dice import Dice, Pool
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from ssq_site.core.author_and_key import AuthorAndKey

from .onlookers import Onlooker
from .pages import Voice, page_of


def speakers_of(onlooker: Onlooker) -> list[Speaker]:
    """The usual one comes first."""
    assert onlooker.member
    own = page_of(onlooker.battle).voice(onlooker)
    fighter = [Speaker("fighter", own.name, own.colour)] if own and not own.is_hidden else []
    if onlooker.is_gm:
        return [NARRATOR, THEMSELVES, *fighter, *map(Speaker.of, cast_of(onlooker.member))]
    return [*fighter, THEMSELVES]


def say(onlooker: Onlooker, said: Said, chosen: str, sender: AuthorAndKey, dice: Dice) -> None:
    assert onlooker.member
    offered = speakers_of(onlooker)
    speaker = said.speaker or next((each for each in offered if each.key == chosen), offered[0])
    if said.is_empty:
        raise Refusal(f"Add what {speaker.name} says, or choose them beside the box.")
    voice = Voice(sender.author if speaker is THEMSELVES else speaker.name, speaker.colour)
    line = _rolls(onlooker, said, speaker, voice, dice) if said.talk.rolls else _talk(said, voice)
    between = (onlooker.member.user_id, said.hearer.user_id) if said.hearer else (None, None)
    writer.talk(onlooker.battle, line, sender, between)
    if speaker.cast_member and not (said.hearer or onlooker.battle.is_in_setup):
        cast.meet(speaker.cast_member)
    if said.speaker and speaker.cast_member:
        cast.offer_afresh(onlooker.battle.campaign_id)


def _talk(said: Said, voice: Voice) -> Line:
    talk, audience = said.talk, GM_ONLY if said.hearer else None
    if talk.manner is Manner.EMOTE:
        text = f"{voice.name} {talk.words}{_aside(said)}"
        return Line(LineKind.CHAT, text, voice.colour, audience=audience)
    words = f"({talk.words})" if talk.manner is Manner.OUT_OF_CHARACTER else talk.words
    return Line(LineKind.CHAT, f"{voice.name}{_aside(said)}:", voice.colour, words, (), audience)


def _rolls(onlooker: Onlooker, said: Said, speaker: Speaker, voice: Voice, dice: Dice) -> Line:
    talk = said.talk
    if not speaker.cast_member:
        needs_sheet = any(
            isinstance(a, AskedPool) and isinstance(a.of, Ability) for a in talk.rolls
        )
        voice = page_of(onlooker.battle).roller(onlooker, needs_sheet=needs_sheet) or voice
    rolls = [_roll(asked, voice, dice) for asked in talk.rolls]
    words = f"{voice.name} {talk.words}" if talk.manner is Manner.EMOTE else talk.words
    details = []
    for rolled in rolls:
        if rolled.mark:
            words = words.replace(rolled.mark, f"[{rolled.gist}]", 1)
        pool = Detail(voice.name, rolled.roll, audience=voice.known_to)
        details.append(Detail(str(rolled.sum)) if rolled.sum else pool)
        if rolled.outcome:
            details.append(Detail(f"Against {rolled.target}: {rolled.outcome}."))
    totals = [str(rolled.score) for rolled in rolls if rolled.sum]
    total = f" {listed(totals)}" if totals else ""
    audience = GM_ONLY if said.hearer or voice.is_hidden else None
    text = f"{voice.name} rolls{total}{_aside(said)}."
    return Line(LineKind.ROLL, text, voice.colour, words, tuple(details), audience)


def _roll(asked: Asked, voice: Voice, dice: Dice) -> Rolled:
    if isinstance(asked, AskedSum):
        return asked.roll(dice)
    if not isinstance(asked.of, Ability):
        return asked.roll(Pool.of("Dice", asked.of), dice)
    if not voice.pool:
        raise Refusal(
            "You have no fighter in this battle to roll that for. Give a number of dice, as in q5."
        )
    return asked.roll(voice.pool(asked.of, asked.about), dice)


def _aside(said: Said) -> str:
    return f" (to {said.hearer.name})" if said.hearer else ""
