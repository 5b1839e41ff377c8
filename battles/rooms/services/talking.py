"""What people say and roll in a room."""

from uuid import UUID

from django.db import transaction

from battles.rooms import formats, mentions, typed
from battles.rooms.models import Post, Room
from battles.rooms.rolls import Asked, AskedSum, Rolled
from battles.rooms.speakers import NARRATOR, THEMSELVES, Speaker, speakers_of
from battles.rooms.typed import Command, Hint, Manner
from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.dice import Dice, Pool
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Member
from ssq_site.core.markdown import validate_talk

from . import cast, hearing, posts
from .hearing import Said
from .posts import Audience

Kind = Post.Kind


@transaction.atomic
def say(
    room: Room, member: Member, text: str, key: UUID, dice: Dice, *, speaker: str = ""
) -> Post | Speaker | Hint:
    """Gives a speaker if the line only chose one."""
    if earlier := posts.sent_before(room, key):
        return earlier
    said = hearing.hear(member, text)
    if isinstance(said, Command):
        return _answer(said, member)
    if isinstance(said, Hint):
        return said
    voices = {each.key: each for each in speakers_of(member, room.mission_id)}
    if speaker and speaker not in voices and not said.speaker:
        raise Refusal("You can no longer speak as them. Choose someone else, and send it again.")
    usual = next(iter(voices.values()))
    who = said.speaker or voices.get(speaker, usual)
    if said.is_empty:
        return who
    roller = usual.quester if who is THEMSELVES and said.talk.rolls else who.quester
    rolls = tuple(_roll(room, roller, asked, dice, who) for asked in said.talk.rolls)
    post = _post(room, member, who, said, rolls, key)
    if who.cast_member:
        if not said.hearer:
            cast.meet(who.cast_member)
        if said.speaker:
            posts.nudge(pk=room.pk)  # they may be new
    posts.mark_read(post.room, member, post.position)
    return post


@transaction.atomic
def roll_ability(
    room: Room,
    member: Member,
    quester: Quester,
    rolled: tuple[Ability, str],
    key: UUID,
    dice: Dice,
) -> Post:
    """A tap on the sheet: an ability, and a specialty or none."""
    if earlier := posts.sent_before(room, key):
        return earlier
    roll = with_style(room, quester, quester.sheet.pool(*rolled)).roll(dice)
    return posts.append(
        room, _spoken(member, Speaker.of(quester), Kind.SAY, key, "", (Rolled(roll),))
    )


def with_style(room: Room, quester: Quester, pool: Pool) -> Pool:
    """Spends it. The room must be locked."""
    if style := room.styles.filter(quester=quester).first():
        style.delete()
        return pool.plus("Style", style.dice)
    return pool


def _answer(command: Command, member: Member) -> Hint:
    if command.word == "help":
        return Hint(f"{typed.HELP}\n{typed.GM_HELP}" if member.is_gm else typed.HELP)
    if command.word == typed.END:
        return Hint("E ends a turn in a battle. Here, nobody has to wait for one.")
    raise Refusal(f"There is no command /{command.word} here. Type /help to see them.")


def _roll(room: Room, quester: Quester | None, asked: Asked, dice: Dice, who: Speaker) -> Rolled:
    if isinstance(asked, AskedSum):
        return asked.roll(dice)
    if not isinstance(asked.of, Ability):
        pool = Pool.of("Dice", asked.of)
    elif quester:
        sheet = Quester.objects.with_sheets().get(pk=quester.pk).sheet
        own = (each.name for each in sheet.specialties if each.ability is asked.of)
        pool = sheet.pool(asked.of, typed.specialty_in(asked.about, own))
    else:
        raise Refusal(f"Only a Quester has {asked.of.label}. Give a number of dice, as in q5.")
    return asked.roll(with_style(room, who.quester, pool) if who.quester else pool, dice)


def _post(
    room: Room, member: Member, who: Speaker, said: Said, rolls: tuple[Rolled, ...], key: UUID
) -> Post:
    kind = {THEMSELVES: Kind.OUT_OF_CHARACTER, NARRATOR: Kind.NARRATION}.get(who, Kind.SAY)
    if said.talk.manner is Manner.EMOTE and who is not THEMSELVES:
        kind = Kind.EMOTE
    to = None
    if said.hearer:
        users = mentions.users_of(room.campaign_id, [said.hearer])
        to = Audience(frozenset(users), said.hearer.name)
    words = said.talk.words
    validate_talk(words)
    named = () if to else mentions.named_in(room.campaign_id, words)
    return posts.append(room, _spoken(member, who, kind, key, words, rolls), to=to, mentioned=named)


def _spoken(
    member: Member, who: Speaker, kind: Post.Kind, key: UUID, words: str, rolls: tuple[Rolled, ...]
) -> Post:
    return Post(
        kind=kind,
        key=key,
        author=member.user,
        name="" if who is THEMSELVES else who.name,
        colour=who.colour,
        quester=who.quester,
        cast_member=who.cast_member,
        text=words,
        rolls_data=formats.ROLLS.pack(rolls) if rolls else None,
    )
