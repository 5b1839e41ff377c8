"""The demo's GM, players and Questers."""

from dataclasses import dataclass
from random import Random
from uuid import UUID, uuid4

from characters.models import Quester
from characters.rules.moves import MOVE_SLOTS
from characters.rules.starters import STARTERS
from characters.services import building, drafts, moves
from ssq_site.accounts.services import sign_up
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.campaigns.services import join
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.home.services import start_campaign

CAMPAIGN_KEY = UUID(int=1)
GM = "Demo GM"
PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")
_QUESTERS = (
    ("brawler", "Brick Tamarind", "A fruit porter who never learned to pull a punch."),
    ("sharpshooter", "Vega Quill", "Flew the mail between moons until the mail shot back."),
    ("trickster", "Moth", "Nobody invited Moth. Moth has the invitations."),
    ("tinkerer", "Dr. Fennel", "A very small inventor inside a very large coat."),
)


@dataclass(frozen=True)
class Table:
    """What the later parts of the demo build on."""

    campaign: Campaign
    gm: Member
    players: list[Member]
    questers: list[Quester]
    dice: Random


def sender(member: Member) -> AuthorAndKey:
    return AuthorAndKey(member.user.name, uuid4())


def gather() -> Table:
    campaign = start_campaign(
        sign_up(GM, None),
        name="The Clockwork Carnival",
        pitch="A travelling fair has parked on the edge of the world, and its prizes bite.",
        key=CAMPAIGN_KEY,
    )
    gm = campaign.members.get()
    players = [join(campaign, sign_up(name, None)) for name in PLAYERS]
    questers = [_build(player, *who) for player, who in zip(players, _QUESTERS, strict=True)]
    for quester in questers:
        # The last Quester's last move is left for a visitor to judge.
        for slot in range(1, MOVE_SLOTS + (quester != questers[-1])):
            _approve(gm, quester, slot)
    return Table(campaign, gm, players, questers, Random(64))


def _build(player: Member, starter: str, name: str, bio: str) -> Quester:
    quester = drafts.start(player, uuid4(), STARTERS[starter])
    drafts.save_step(quester, "who", {"name": name, "bio": bio}, drafts.Stamp(0, "demo", 0))
    return building.finish(quester, sender(player))


def _approve(gm: Member, quester: Quester, slot: int) -> None:
    proposed = quester.moves.get(slot=slot).versions.get()
    move = proposed.idea.laid_over(None, gm.campaign.options)
    words = proposed.idea.description
    moves.approve(quester, slot, move, sender(gm), description=words, version=1)
