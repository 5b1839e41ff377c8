"""The conditions that every campaign has. All are house values."""

from .abilities import Ability
from .delivery import MELEE_TAG
from .effects import Condition, Effect, Per, When, Whom
from .provisos import Proviso

# Each is drawn in static/core/conditions.svg.
ICONS = (
    *("star", "drop", "flame", "moon", "snow", "swirl"),
    *("shield", "wing", "blade", "bomb", "heart", "eye"),
)

_LOSES_ITS_TURN = Effect("inactive", when=When.TURN_START)
_IN_MELEE = Proviso(tag=MELEE_TAG)

POISONED = Condition("Poisoned", "drop", (Effect("self_damage", 3, When.TURN_START),), turns=3)
BURNING = Condition(
    "Burning",
    "flame",
    (Effect("self_damage", 5, When.TURN_START),),
    turns=3,
    test=Ability.ATHLETICS,
    needs=2,
)
ASLEEP = Condition("Asleep", "moon", (Effect("helpless"), _LOSES_ITS_TURN), 1, ends_on_hit=True)
FROZEN = Condition(
    "Frozen", "snow", (_LOSES_ITS_TURN,), 1, ends_on_tag="fire", test=Ability.ENDURANCE, needs=2
)
STUNNED = Condition(
    "Stunned", "swirl", (Effect("dice", -2, rolls=("melee", "ranged", "defense")),), turns=1
)
SHIELDED = Condition("Shielded", "shield", (Effect("soak", 15),))
HASTED = Condition("Hasted", "wing", (Effect("speed", -1),), turns=3)
COUNTERING = Condition(
    "Countering",
    "blade",
    (
        Effect("stop_hit", when=When.BEFORE_HIT, only=_IN_MELEE),
        Effect("self_damage", 100, When.BEFORE_HIT, Whom.TARGET, per=Per.SHARE, only=_IN_MELEE),
        Effect("end_condition", when=When.BEFORE_HIT, only=_IN_MELEE, text="Countering"),
    ),
    ends_at_turn=True,
)
RIGGED = Condition("Rigged", "bomb", (Effect("self_damage", 12, When.ENDS),))

CONDITIONS = (POISONED, BURNING, ASLEEP, FROZEN, STUNNED, SHIELDED, HASTED, COUNTERING, RIGGED)
