"""The six stages that every campaign has. All are our own, and every figure is a house value."""

from characters.rules import conditions
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.catalogue import ITEMS
from characters.rules.delivery import NOT_THROWN, Aim, Delivery
from characters.rules.effects import Effect, When, Whom
from characters.rules.moves import Move
from characters.rules.provisos import Proviso
from characters.rules.recipe_book import gives

from .stages import Hazard, Scene, Stage

EVERYONE, ANYONE = Aim.EVERYONE_ELSE, Aim.RANDOM_FOE
_PROPS = ("Mushroom", "Banana Peel", "Green Shell", "Bob-omb", "Fire Flower", "Bunny Hood")


def _move(name: str, aim: Aim, damage: int, tags: tuple[str, ...], *extras: Trait | Effect) -> Move:
    traits = tuple(extra for extra in extras if isinstance(extra, Trait))
    effects = tuple(extra for extra in extras if isinstance(extra, Effect))
    delivery = Delivery(aim, tags=tags)
    attack = Attack(name, Ability.RANGED, damage, Bonus(1, 1), 1, 0, 0, traits, delivery=delivery)
    return Move(attack, effects)


_ACID = Hazard(
    _move("Rising Acid", EVERYONE, 10, (NOT_THROWN,), Trait.UNBLOCKABLE, Trait.HIGH_POWER),
    dice=5, first=12, every=14, notice=5,
    warning="The vats gurgle, and green froth creeps over the lowest walkway.",
)  # fmt: skip
_CANNON = Hazard(
    _move("Circus Cannon", ANYONE, 16, (), Trait.HIGH_POWER),
    dice=6, first=10, every=12, notice=4,
    warning="A drum rolls. The cannon swings round, looking for a volunteer.",
)  # fmt: skip
_LIGHTNING = Hazard(
    _move("Lightning", ANYONE, 10, ("energy", NOT_THROWN), gives(conditions.STUNNED)),
    dice=7, first=7, every=9, notice=3,
    warning="Blue sparks crawl down the mast, and every hair stands on end.",
)  # fmt: skip
_PENDULUM = Hazard(
    _move("Pendulum", EVERYONE, 7, (NOT_THROWN,), Effect("delay", 2, When.ON_HIT, Whom.TARGET)),
    dice=4, first=12, every=12, notice=4,
    warning="The great weight hangs still at the top of its swing.",
)  # fmt: skip
_CINDERS = Hazard(
    _move(
        "Falling Cinders", EVERYONE, 4, ("fire",),
        gives(conditions.BURNING, only=Proviso(margin=2)),
    ),
    dice=4, first=8, every=10, notice=4,
    warning="The mountain coughs, and the sky fills with red specks.",
)  # fmt: skip


def _stage(scene: Scene, *hazards: Hazard, drops: tuple[str, ...] = ()) -> Stage:
    designs = tuple(ware.design for ware in ITEMS if ware.design.name in drops)
    return Stage(scene.label, scene, hazards=hazards, drops=designs)


STAGES: dict[str, Stage] = {
    stage.backdrop.value: stage
    for stage in (
        _stage(Scene.TRAINING_GROUND),
        _stage(Scene.ACID_WORKS, _ACID),
        _stage(Scene.BIG_TOP, _CANNON, drops=_PROPS),
        _stage(Scene.STORM_DECK, _LIGHTNING),
        _stage(Scene.CLOCK_TOWER, _PENDULUM),
        _stage(Scene.EMBER_PEAK, _CINDERS),
    )
}
