"""A Quester with parts that the manual's layout has no line for, and its text export."""

from dataclasses import replace

from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.dossier import Belonging
from characters.rules.effects import Condition, Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.moves import Move, MoveIdea, Slot, Standing
from characters.sheet_files.text_export import write_text_export
from tests.characters.books import BUILT
from tests.characters.sheet_files.tampering import read

WET = Condition("Wet", "drop", (Effect("damage_taken", 3, When.ALWAYS),), turns=2)
SOAK = Slot(
    MoveIdea("Soak", "A bucket."),
    Move(
        replace(NORMAL_ATTACK, name="Soak", damage=6),
        (Effect("give_condition", 0, When.ON_HIT, Whom.TARGET, condition=WET),),
    ),
    MoveIdea("Drench", damage=9),
    Standing.CHANGE_WAITING,
    "For the lava stage",
)
MOP = Design(Kind.WEAPON, "Mop", attack=replace(NORMAL_ATTACK, name="Mop", damage=14))
QUESTER = replace(
    read(BUILT.encode()).dossier,
    moves=(SOAK, Slot(MoveIdea("Jab", preset="solid_melee"))),
    gear=(Belonging(MOP, equipped=True, lineage="mop"),),
    colour="teal",
    figure="1234567",
    portrait=b"picture",
)
EXPORT = write_text_export(QUESTER)
