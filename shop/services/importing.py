"""A catalogue file: previewed first, then imported whole or not at all."""

from dataclasses import dataclass, replace
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from characters.rules.attacks import describe
from characters.rules.catalogue import Ware
from characters.rules.effects import Condition, Effect
from characters.rules.moves import Change, changes
from characters.rules.refusal import Refusal
from characters.rules.shopping import Price, price_of
from characters.rules.words import counted, folded
from characters.services.kit import conditions_of
from characters.sheet_files.move_lines import effect_lines
from shop.models import Listing, Sale, Shop, Upload
from shop.shelves import Shelf, shelves
from shop.spreadsheet.cells import labels_of
from shop.spreadsheet.reading import ParsedCatalogue, read
from ssq_site.campaigns.models import Campaign
from ssq_site.core.bulk_sql import execute
from ssq_site.core.edits import summarize_versions

from . import catalogue, exporting
from .catalogue import Edit

KEPT_FOR = timedelta(days=1)
MAX_ATTEMPTS = 3


@dataclass(frozen=True)
class Preview:
    edits: list[Edit]
    unchanged: int
    problems: list[str]
    reading: ParsedCatalogue

    @property
    def added(self) -> list[tuple[Ware, Price | None]]:
        return [(edit.new, price_of(edit.new)) for edit in self.edits if not edit.old]

    @property
    def changed(self) -> list[tuple[Ware, list[Change]]]:
        pairs = [(edit.old.ware, edit.new) for edit in self.edits if edit.old]
        return [(old, changes(_facts(old), _facts(new))) for old, new in pairs]

    @property
    def outdated(self) -> list[tuple[Ware, list[Change]]]:
        """What else would change if every cell counted."""
        return [(new, changes(_facts(new), _facts(old))) for new, old in self.reading.outdated]

    @property
    def version(self) -> str:
        """Differs whenever importing would do something else."""
        pairs = [(edit.old and edit.old.ware, edit.new) for edit in self.edits]
        return sha256(repr(pairs).encode()).hexdigest()


def preview(campaign: Campaign, text: str, *, every_cell: bool = False) -> Preview:
    """What the file would change. Wares are matched by name; those left out stay."""
    listed: dict[str, Shelf] = {}
    for shelf in (each for each in shelves(campaign) if each.is_listed):
        # Release 0.1.0 told a curly apostrophe from a plain one.
        if (twin := listed.setdefault(folded(shelf.design.name), shelf)) is not shelf:
            both = f"The catalogue has both {twin.gear} and {shelf.gear}"
            problem = f"{both}, which a file cannot tell apart. Rename one first."
            return Preview([], 0, [problem], ParsedCatalogue())
    known = {name: shelf.ware for name, shelf in listed.items()}
    exports = exporting.exports_in(text, campaign, listed.values())
    reading = read(text, known, exports, every_cell=every_cell, conditions=conditions_of(campaign))
    in_file = [Edit(listed.pop(folded(ware.design.name), None), ware) for ware in reading.wares]
    everything = _with_faces_moved([*in_file, *(Edit(s, s.ware) for s in listed.values())])
    edits = [edit for edit in everything if edit.is_a_change]
    unchanged = sum(not edit.is_a_change for edit in everything[: len(in_file)])
    problems = [*reading.problems, *catalogue.objections(campaign, edits)]
    return Preview(edits, unchanged, problems, reading)


def _with_faces_moved(edits: list[Edit]) -> list[Edit]:
    """A face of the d10 that is given to one item leaves the one that had it."""
    given = {
        face: edit.new.design.name
        for edit in edits
        for face in edit.new.faces
        if not edit.old or face not in edit.old.ware.faces
    }

    def kept(ware: Ware) -> tuple[int, ...]:
        name = ware.design.name
        return tuple(face for face in ware.faces if given.get(face, name) == name)

    return [Edit(edit.old, replace(edit.new, faces=kept(edit.new))) for edit in edits]


@transaction.atomic
def keep(campaign: Campaign, file_name: str, text: str, encoding: str) -> Upload:
    uploads = campaign.shop.uploads
    uploads.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    return uploads.create(file_name=file_name, text=text, encoding=encoding)


def carry_out(upload: Upload, *, version: str, every_cell: bool = False) -> list[str]:
    """Import what was previewed, and say who had to take something off.

    The file is parsed and its SQL built with no lock held. One short transaction then writes it
    all, unless the catalogue changed meanwhile, in which case the file is parsed again.
    """
    campaign = upload.shop.campaign
    for _ in range(MAX_ATTEMPTS):
        catalogue_version = _get_catalogue_version(campaign)
        plan = preview(campaign, upload.text, every_cell=every_cell)
        if plan.problems:
            raise Refusal("Nothing was imported. Mend the file, and upload it again.")
        if not plan.edits:
            return []
        if plan.version != version:
            break
        prepared = catalogue.prepare_edits(campaign, plan.edits)
        exported_row_updates = exporting.prepare_row_updates(campaign, plan.reading.typed)
        with transaction.atomic():
            shop = catalogue.lock(campaign.pk)
            if _get_catalogue_version(campaign) == catalogue_version:
                execute(exported_row_updates)
                return catalogue.apply_prepared(shop, prepared)
    raise Refusal("The catalogue has changed since that preview. Check this one, then import.")


def _get_catalogue_version(campaign: Campaign) -> tuple[object, ...]:
    """Return a value that changes with any ware, its stock or the random table."""
    sales = Sale.objects.filter(row__gear__campaign=campaign, from_stock__gt=0)
    return (
        summarize_versions(Listing.objects.filter(gear__campaign=campaign)),
        sales.aggregate(sales=Count("pk"), refunds=Count("row__reversal")),
        Shop.objects.get(pk=campaign.pk).table_version,
    )


def _facts(ware: Ware) -> dict[str, str]:
    design, attack = ware.design, ware.design.attack
    return {
        "Name": design.name,
        "Kind": design.kind.label,
        "Price": str(price_of(ware) or "not for sale"),
        "BP": str(design.bp),
        "Uses": str(design.uses),
        "Stock": "unlimited" if ware.stock is None else str(ware.stock),
        "Random table": ", ".join(map(str, ware.faces)) or "not on it",
        "Hidden": "yes" if ware.hidden else "no",
        "Retired": "yes" if ware.retired else "no",
        "Attack": describe(attack) if attack else "none",
        "Other": (attack and attack.other) or "none",
        "Aim and limits": " ".join(attack.terms if attack else ()) or "none",
        "Effects": " ".join(map(_in_full, design.effects)) or "none",
        "Conditions": "; ".join(map(_condition, labels_of(design.effects))) or "none",
        "Description": design.description or "none",
    }


def _in_full(effect: Effect) -> str:
    return " ".join(words for _, words in effect_lines(effect))


def _condition(condition: Condition) -> str:
    """What an effect's sentence leaves out."""
    turns = f", {counted(condition.turns, 'turn')}" if condition.turns else ""
    return f"{condition.name} ({condition.icon}{turns})"
