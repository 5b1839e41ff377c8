"""A whole Quester as text: the manual's layout, then a data block.

A sheet that was edited after its export is a three-way merge. `exported` is the block's Quester,
`base` is what its unedited lines read as, and `edited` is what the file's lines read as.
"""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules.dossier import Belonging, Dossier
from characters.rules.moves import MOVE_SLOTS, Slot
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from ssq_site.core.merging import merge_changes

from .checks import check, with_storable_text
from .data_block import DataBlock, append_block, compute_checksum
from .json_format import read_json, write_json
from .reading import ParsedSheet
from .text_reader import read_text
from .text_writer import sort_gear, write_text


def write_text_export(dossier: Dossier) -> str:
    return append_block(write_text(dossier), write_json(dossier))


def read_text_export(sheet_text: str, block: DataBlock, shelves: Shelves) -> ParsedSheet:
    try:
        checksum, json_export = block.decode()
        exported = read_json(json_export, shelves)
        check(with_storable_text(exported.dossier))
        if len(exported.dossier.moves) > MOVE_SLOTS:
            raise Refusal(f"It has over {MOVE_SLOTS} moves.")
    except Refusal as refusal:
        edited = read_text(sheet_text, shelves)
        warning = (
            f"Line {block.line_number}: the data block was not read. {refusal} Without it, the "
            "portrait, the drawing, waiting changes and the numbers of custom gear are left out."
        )
        return replace(edited, warnings=[warning, *edited.warnings])
    if checksum == compute_checksum(sheet_text):
        return exported
    edited = read_text(sheet_text, shelves)
    base = read_text(write_text(exported.dossier), shelves)
    # The block supplies whatever the unedited lines would have warned about.
    resolved_warnings = set(map(_strip_line_number, base.warnings))
    warnings = [
        *exported.warnings,
        *(each for each in edited.warnings if _strip_line_number(each) not in resolved_warnings),
        *_list_unused_data(exported.dossier, base.dossier, edited.dossier),
    ]
    dossier = _merge_dossier(exported.dossier, base.dossier, edited.dossier)
    return replace(edited, dossier=dossier, warnings=warnings)


def _strip_line_number(warning: str) -> str:
    return warning.partition(", ")[2]


def _merge_dossier(exported: Dossier, base: Dossier, edited: Dossier) -> Dossier:
    # The lines give only the sum of build and growth, and specialties point at moves by slot.
    is_build_edited = (edited.build, edited.growth) != (base.build, base.growth)
    is_reordered = _list_move_names(edited) != _list_move_names(base)
    stats = edited if is_build_edited or is_reordered else exported
    return replace(
        merge_changes(exported, base=base, edited=edited),
        build=stats.build,
        growth=stats.growth,
        moves=tuple(
            _merge_move(slot, index, exported, base) for index, slot in enumerate(edited.moves)
        ),
        gear=tuple(_merge_gear(exported, base, edited)),
    )


def _list_move_names(dossier: Dossier) -> list[str]:
    return [idea.name for idea in dossier.ideas]


def _merge_move(edited: Slot, index: int, exported_dossier: Dossier, base_dossier: Dossier) -> Slot:
    """Merge with the exported move of the same name. Of namesakes, prefer the one at `index`."""
    pairs = list(zip(exported_dossier.moves, base_dossier.moves, strict=False))
    for exported, base in pairs[index:] + pairs[:index]:
        if base.idea.name == edited.idea.name:
            # Lines that the reader keeps only as description are the block's effects.
            unparsed = set(base.idea.description.split("\n"))
            unparsed -= {" ".join(line.split()) for line in exported.idea.description.split("\n")}
            base, edited = _remove_lines(base, unparsed), _remove_lines(edited, unparsed)
            return merge_changes(exported, base=base, edited=edited)
    return edited


def _remove_lines(slot: Slot, lines: set[str]) -> Slot:
    kept = (line for line in slot.idea.description.split("\n") if line not in lines)
    return replace(slot, idea=replace(slot.idea, description="\n".join(kept)))


def _merge_gear(exported: Dossier, base: Dossier, edited: Dossier) -> Iterator[Belonging]:
    """The block supplies each design. The lines say how many there are, and what is worn."""
    pairs = _pair_gear(exported, base)
    for belonging in edited.gear:
        matches = [pair for pair in pairs if pair[1].design == belonging.design]
        if not matches:
            yield belonging
            continue
        source, _ = pair = next((pair for pair in matches if pair[1] == belonging), matches[0])
        if len(matches) > 1:  # namesakes, such as a weapon and its upgrade, are used in turn
            pairs.remove(pair)
        yield replace(
            source, pieces=belonging.pieces, spent=belonging.spent, equipped=belonging.equipped
        )


def _pair_gear(exported: Dossier, base: Dossier) -> list[tuple[Belonging, Belonging]]:
    """Pair each exported belonging with what its line reads as."""
    in_written_order = sort_gear(exported)
    if len(in_written_order) != len(base.gear):
        return []
    return list(zip(in_written_order, base.gear, strict=True))


def _list_unused_data(exported: Dossier, base: Dossier, edited: Dossier) -> Iterator[str]:
    """Warn of a renamed or removed entry whose lines did not hold all of it."""
    move_names, designs = _list_move_names(edited), {each.design for each in edited.gear}
    for slot in exported.moves:
        if slot.change and slot.idea.name not in move_names:
            yield f"{slot.idea.name} is not on the sheet, so its waiting change is left out."
    for source, belonging in _pair_gear(exported, base):
        if belonging.design != source.design and belonging.design not in designs:
            yield f"{source.design.name} is not on the sheet, so its numbers are left out."
