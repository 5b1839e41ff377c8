"""What the GM hands out during play, and takes back."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from django.db import transaction

from battles.rooms.models import Post, Room
from characters.models import Gear, LedgerRow, Quester
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.words import counted, halves, listed
from characters.services import ledger
from characters.services.ledger import Cause
from ssq_site.accounts.models import User
from ssq_site.core.author_and_key import AuthorAndKey

from . import health, posts
from .posts import Audience


@dataclass(frozen=True)
class Reward:
    """What one Quester gets."""

    exp: Fraction | int = 0
    coins: int = 0
    loot: tuple[tuple[Gear, int], ...] = ()  # each with its number of pieces

    @property
    def earnings(self) -> list[str]:
        amounts = {f"{halves(self.exp)} EXP": self.exp, counted(self.coins, "coin"): self.coins}
        return [words for words, amount in amounts.items() if amount]

    @property
    def things(self) -> list[str]:
        return [*self.earnings, *(f"{pieces} × {gear}" for gear, pieces in self.loot)]


def pay(
    quester: Quester, reward: Reward, where: str, sender: AuthorAndKey, to: Audience | None = None
) -> list[LedgerRow]:
    """To a locked Quester, in private if `to` is given. Gives the row of each piece of loot."""
    write = partial(ledger.write, quester, Cause.REWARD, recipient_ids=to.users if to else None)
    if reward.earnings:
        text = f"Earned {listed(reward.earnings)} {where}."
        write(text, sender, exp=reward.exp, coins=reward.coins)
    return [
        write(
            f"Found {pieces} × {gear} {where}.", sender, gear=gear, uses=pieces * gear.design.uses
        )
        for gear, pieces in reward.loot
    ]


def require_no_duplicate_badges(rewards: Mapping[Quester, Reward]) -> None:
    """Raise one `Refusal` that names every locked Quester who would own a badge twice."""
    owners: dict[Gear, list[str]] = defaultdict(list)
    repeated: dict[Gear, None] = {}
    for quester, reward in rewards.items():
        for badge in dict.fromkeys(g for g, _ in reward.loot if g.design.kind is Kind.BADGE):
            if quester.holdings.uses(badge):
                owners[badge].append(str(quester))
            elif sum(pieces for gear, pieces in reward.loot if gear == badge) > 1:
                repeated[badge] = None
    errors = [
        f"{listed(names)} already {'own' if len(names) > 1 else 'owns'} {badge}, "
        "and a badge works only once."
        for badge, names in owners.items()
    ]
    errors += [f"{badge} is a badge, so a Quester can get only 1." for badge in repeated]
    if errors:
        raise Refusal(" ".join(errors))


@transaction.atomic
def give(
    room: Room,
    gm: User,
    questers: Collection[Quester],
    reward: Reward,
    sender: AuthorAndKey,
    *,
    style: int = 0,
    why: str = "",
    to: Audience | None = None,
) -> Post:
    locked = ledger.lock_all(quester.pk for quester in questers)
    if earlier := posts.sent_before(room, sender.key):
        return earlier
    things = [*reward.things, *([f"+{style} Style for the next roll"] if style else [])]
    if not (things and questers):
        raise Refusal("Choose a Quester, and something to give.")
    require_no_duplicate_badges(dict.fromkeys(locked.values(), reward))
    gets = "each get" if len(questers) > 1 else "gets"
    text = f"{listed(map(str, questers))} {gets} {listed(things)}."
    post = posts.append(room, posts.by_gm(gm, Post.Kind.GIFT, sender.key, text, why=why), to=to)
    where = f"on the mission “{room}”" if room.mission_id else "in the Stadium"
    for quester in locked.values():
        pay(quester, reward, where, sender, to)
        if style:
            room.styles.update_or_create(quester=quester, defaults={"post": post, "dice": style})
    return post


@transaction.atomic
def take_back(post: Post, sender: AuthorAndKey) -> None:
    """All that a gift, a trap, a rest or an item did, and the post with it."""
    rows = LedgerRow.objects.filter(key=post.key, quester__campaign=post.room.campaign_id)
    questers = ledger.lock_all(set(rows.values_list("quester", flat=True)))
    if posts.lock(post.room).posts.get(pk=post.pk).is_deleted:
        return
    health.forget(post.room, post.health_changes.all())
    for row in rows.filter(reversal=None).select_related("gear"):
        ledger.reverse(questers[row.quester_id], row, f"Taken back: {row.text}", sender)
    post.styles.all().delete()
    posts.delete(post)
