"""Writing a sheet in the manual's layout."""

from collections.abc import Callable, Iterable

from characters.rules.abilities import COMBAT, OTHERS, Ability, Specialty
from characters.rules.attacks import Trait
from characters.rules.dice import Pool
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Kind
from characters.rules.health import health_threshold
from characters.rules.moves import MOVE_SLOTS, Move, MoveIdea, Slot, Standing
from characters.rules.options import Options
from characters.rules.refusal import Refusal
from characters.rules.sheet import Sheet
from characters.rules.shelves import Shelves
from characters.rules.words import counted

from .data_block import HEADER_PATTERN
from .lines import quoted
from .move_fields import Field
from .move_lines import in_essence, move_lines
from .text_reader import read_text

_SHELVES = Shelves.starting()
_NOT_WHOLE = "These lines lack some of this move’s parts. The sheet’s data block has them."


def write_text(dossier: Dossier) -> str:
    sheet, hp = dossier.sheet, dossier.sheet.bare_hp.total
    weapons = dossier.of_kind(Kind.WEAPON)
    in_hand = [_gear(weapon, "Weapon: ") for weapon in weapons if weapon.equipped]
    spares = [_gear(weapon, "Spare weapons:\n• ") for weapon in weapons if not weapon.equipped]

    def levels(abilities: Iterable[Ability]) -> list[str]:
        return [
            f"• {a.label}: {sheet.level(a)}{' (favored)' if a in sheet.build.favored else ''}"
            for a in abilities
        ]

    paragraphs = [
        [
            _name(dossier.name),
            f"HP: {_with_gear(hp, sheet.hp.total)}",
            f"H%: {_with_gear(health_threshold(hp), sheet.threshold)}",
            f"EXP: {dossier.exp:.1f}".removesuffix(".0"),
            f"BP: {sheet.bp.total}",
            f"Coins: {dossier.coins}",
            f"Wario Tokens: {dossier.tokens}",
        ],
        _list("Brawl Moves", _moves(sheet)),
        [f"Weapon: {in_hand[0] if in_hand else 'None'}"],
        _list("Spare weapons", spares) if spares else [],
        ["Abilities:"],
        ["Combat Abilities", *levels(COMBAT), "  Other Abilities", *levels(OTHERS)],
        _list("Specialties", [_specialty(specialty) for specialty in sheet.specialties]),
        _list("Badges", [_gear(badge, "Badges:\n• ") for badge in dossier.of_kind(Kind.BADGE)]),
        _list("Items", [_gear(item, "Items:\n• ") for item in dossier.of_kind(Kind.ITEM)]),
        _about(dossier.bio),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def sort_gear(dossier: Dossier) -> list[Belonging]:
    """Return its gear in the order in which `write_text` lists it."""
    weapons = sorted(dossier.of_kind(Kind.WEAPON), key=lambda weapon: not weapon.equipped)
    return [*weapons, *dossier.of_kind(Kind.BADGE), *dossier.of_kind(Kind.ITEM)]


def _name(name: str) -> str:
    # A file that opens with a brace would be taken for JSON.
    is_ambiguous = name.startswith("{") or HEADER_PATTERN.search(name)
    if not is_ambiguous and _reads_back(name, lambda read: read.name == name):
        return name
    return f"Name: {quoted(name)}"


def _with_gear(bare: int, total: int) -> str:
    return str(bare) if bare == total else f"{bare} ({total} with gear)"


def _list(heading: str, entries: list[str]) -> list[str]:
    return [f"{heading}:", "", *(f"• {entry}" for entry in entries or ["None"])]


def _moves(sheet: Sheet) -> list[str]:
    slots = [*sheet.slots, *[Slot()] * (MOVE_SLOTS - len(sheet.slots))]
    return [
        "\n    ".join([_move_name(slot.idea.name, number), *_block(sheet, slot, number)])
        for number, slot in enumerate(slots, start=1)
    ]


def _block(sheet: Sheet, slot: Slot, number: int) -> list[str]:
    """As the manual writes an action."""
    first, *rest = _lines(slot.idea.description) or [""]
    words = [f"{Field.DESC}: {first}", *map(_quotation, rest)] if first else []
    numbers = list(slot.idea.figures.items())
    asked = slot.idea.laid_over(None, Options()) if slot.idea.recipe else None
    if whole := slot.numbers or asked:
        move = whole.in_slot(number)
        numbers = _numbers(move, sheet.attack_pool(move.attack))
    elif slot.idea.is_recovery:
        numbers.append((Field.TRAITS, Trait.RECOVERY.label))
    if numbers and slot.standing is not Standing.APPROVED:
        numbers.append((Field.STATUS, slot.standing.label))
    return words + [f"{label}: {value}" for label, value in numbers]


def _numbers(move: Move, pool: Pool) -> list[tuple[str, str]]:
    lines = move_lines(move, pool)
    block = "".join(f"\n    {label}: {value}" for label, value in lines)

    def is_same(read: Dossier) -> bool:
        return [s.numbers and in_essence(s.numbers) for s in read.moves] == [in_essence(move)]

    if _reads_back(f"Moves:\n• Jab{block}", is_same):
        return lines
    return [*lines, (Field.CAUTION, _NOT_WHOLE)]


def _about(bio: str) -> list[str]:
    if not (lines := _lines(bio)):
        return []
    plain = "\n".join(lines)
    # A line that opens with a brace would be taken for JSON.
    is_ambiguous = "{" in plain or HEADER_PATTERN.search(plain)
    if is_ambiguous or not _reads_back(f"About:\n{plain}", lambda read: read.bio == plain):
        lines = [_quotation(line) for line in lines]
    return ["About:", "", *lines]


def _lines(words: str) -> list[str]:
    return [" ".join(line.split()) for line in words.strip().splitlines()]


def _quotation(line: str) -> str:
    return f"> {line}".rstrip()


def _move_name(name: str, slot: int) -> str:
    if not name:
        return f"Move {slot}"
    is_read = _reads_back(
        f"Moves:\n• Move 1\n• {name}", lambda read: read.ideas[1:] == (MoveIdea(name),)
    )
    return name if is_read else quoted(name)


def _specialty(specialty: Specialty) -> str:
    named = Specialty(specialty.ability, specialty.name)
    if _reads_back(f"Specialties:\n• {named}", lambda read: read.build.specialties == (named,)):
        return str(specialty)
    return f"{specialty.ability.label}: {quoted(specialty.name)}"


def _gear(belonging: Belonging, under: str) -> str:
    name, kind, pieces = belonging.design.name, belonging.design.kind, belonging.pieces
    count = f"{pieces} × " if pieces > 1 else ""
    remark = f" ({counted(belonging.spent, 'use')} spent)" if belonging.spent else ""
    if kind is Kind.BADGE and not belonging.equipped:
        remark = " (not worn)"
    spellings = [f"{pieces} {name}{'es' if name.endswith('o') else 's'}"] if pieces > 1 else []

    def is_same(read: Dossier) -> bool:
        found = [(b.design.name, b.pieces, b.spent) for b in read.of_kind(kind)]
        return found == [(name, pieces, belonging.spent)]

    for spelling in [*spellings, count + name]:
        if _reads_back(under + spelling + remark, is_same):
            return spelling + remark
    return count + quoted(name) + remark


def _reads_back(lines: str, is_same: Callable[[Dossier], bool]) -> bool:
    """A name that would be mistaken for something else, such as a move called Items, is quoted."""
    try:
        reading = read_text(f"{lines}\nHP: 100", _SHELVES)
    except Refusal:
        return False
    return is_same(reading.dossier) and not reading.warnings
