"""The catalogue as a file, and what each of its rows said, to tell later what the GM changed."""

from collections.abc import Iterable, Mapping, Sequence

from characters.rules.catalogue import Ware
from shop import formats, limits
from shop.models import ExportedRow
from shop.shelves import Shelf, shelves
from shop.spreadsheet.cells import code_of, codes_in, write
from shop.spreadsheet.reading import Export
from ssq_site.campaigns.models import Campaign
from ssq_site.core.bulk_sql import Statement, build_upserts, execute


def export(campaign: Campaign) -> list[bytes]:
    """Return the CSV files of the catalogue: one, unless that would be too large to import."""
    listed = [shelf for shelf in shelves(campaign) if shelf.is_listed]
    rows = {code_of(shelf.ware): (shelf.gear.pk, shelf.ware) for shelf in listed}
    execute(_build_row_upserts(campaign, rows))
    return _write_within_limits([shelf.ware for shelf in listed])


def _write_within_limits(wares: Sequence[Ware]) -> list[bytes]:
    content = write(wares)
    row_count = content.count(b"\r\n") - 1
    is_importable = len(content) <= limits.CATALOGUE_BYTES and row_count <= limits.CATALOGUE_ROWS
    if is_importable or not (middle := len(wares) // 2):
        return [content]
    return _write_within_limits(wares[:middle]) + _write_within_limits(wares[middle:])


def exports_in(text: str, campaign: Campaign, listed: Iterable[Shelf]) -> dict[str, Export]:
    """The rows of a file that this campaign exported, by their codes."""
    codes, now = codes_in(text), {shelf.gear.pk: shelf.ware for shelf in listed}
    return {
        row.code: Export(formats.WARE.unpack(row.ware_data), now[row.gear_id])
        for row in campaign.shop.exported_rows.all()
        if row.code in codes
    }


def prepare_row_updates(campaign: Campaign, imported: Mapping[str, Ware]) -> list[Statement]:
    """The GM may go on with the same spreadsheet, whose changes so far must not count again."""
    gear_ids = dict(campaign.shop.exported_rows.values_list("code", "gear"))
    rows = {code: (gear_ids[code], ware) for code, ware in imported.items()}
    return _build_row_upserts(campaign, rows)


def _build_row_upserts(campaign: Campaign, rows: Mapping[str, tuple[int, Ware]]) -> list[Statement]:
    """`rows` has the gear's id and the ware for each export code."""
    instances = [
        ExportedRow(shop_id=campaign.pk, code=code, gear_id=pk, ware_data=formats.WARE.pack(ware))
        for code, (pk, ware) in rows.items()
    ]
    return build_upserts(
        instances, unique_columns=["shop_id", "code"], update_columns=["gear_id", "ware_data"]
    )
