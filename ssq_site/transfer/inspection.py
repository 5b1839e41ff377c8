"""What a stranger's file must pass, in a database of its own, before it nears the real one."""

import shutil
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from math import ceil
from typing import Any

from django.conf import settings
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from PIL import Image

from battles.missions.limits import WRITING
from battles.rooms.limits import PICTURE_BYTES
from battles.rooms.models import Handout
from characters.models import Gear, Portrait, Veteran
from characters.rules.limits import NAME
from characters.rules.refusal import Refusal
from characters.services.pictures import SIDE, WHOLE_SIDE
from shop.models import Shop
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign, Member

from . import limits, plan, verify
from .archives import tables
from .archives.files import Archive, Damaged
from .archives.progress import Progress


def check_size(archive: Archive) -> None:
    honest = max(limits.UNPACKED_BYTES_AT_ANY_RATIO, limits.UNPACKING_RATIO * archive.packed_bytes)
    if archive.unpacked_bytes > honest:
        raise Damaged(
            f"it unpacks to over {limits.UNPACKING_RATIO} times its size, as no campaign does"
        )
    check_room(2 * archive.unpacked_bytes)  # once aside, and once in the site


def check_room(wanted: int) -> None:
    missing = wanted + limits.SPARE_DISK_BYTES - shutil.disk_usage(settings.DATA_DIR).free
    if missing > 0:
        raise Refusal(
            "This site’s disk is too full for that campaign, so nothing was imported. "
            f"Ask its host to free at least {ceil(missing / 2**20):,} MB."
        )


def checked_gm(user_id: int | None, progress: Progress) -> Member:
    """The GM who downloaded the one campaign in this database, if all of it is sound."""
    gm = Member.objects.filter(user_id=user_id or 0, is_gm=True).first()
    if not gm or Campaign.objects.count() != 1 or not Shop.objects.exists():
        raise Damaged("it should hold one campaign, with its GM and its shop")
    if fault := next(_faults(progress), None):
        raise Refusal(f"That campaign does not add up, so nothing was imported. {fault}")
    return gm


def _faults(progress: Progress) -> Iterator[str]:
    return chain(_unfit_values(progress), verify.faults(progress), _unfit_pictures())


def _unfit_values(progress: Progress) -> Iterator[str]:
    progress.start("Checking values", sum(m._base_manager.count() for m in plan.exported()))
    for name in tables.each(User.objects.values_list("name", flat=True)):
        if not name.strip() or len(name) > NAME:
            yield f"A person’s name is not 1 to {NAME} characters of text."
    for model in plan.exported():
        fields = plan.fields_of(model)
        rows = model._base_manager.values_list("pk", *(field.attname for field in fields))
        checks = [(field, _check_of(field)) for field in fields]
        for pk, *values in progress.through(tables.each(rows)):
            for (field, check), value in zip(checks, values, strict=True):
                if value is not None and (problem := check(value)):
                    yield f"{model.__name__} {str(pk)[:40]}: Its {field.verbose_name} {problem}."


def _check_of(field: models.Field[Any, Any]) -> Callable[[Any], str | None]:
    """SQLite takes nearly anything, and PostgreSQL and the pages do not."""
    choices = (*dict(field.flatchoices), "") if field.choices else None
    unbounded_fields = (Veteran._meta.get_field("source"), Gear._meta.get_field("words"))
    is_any_length = isinstance(field, models.JSONField) or field in unbounded_fields
    longest = field.max_length or 2 * WRITING  # an earlier import may have lengthened its links
    span = BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type())

    def problem(value: Any) -> str | None:
        if choices and value not in choices:
            return "is none of the choices"
        if isinstance(value, str) and not is_any_length and len(value) > longest:
            return f"is over {longest:,} characters"
        if span and not span[0] <= value <= span[1]:
            return "is out of range"
        return None

    return problem


def _unfit_pictures() -> Iterator[str]:
    dossiers = (veteran.dossier for veteran in tables.each(Veteran.objects.all()))
    pictures = chain(
        tables.each(Portrait.objects.values_list("webp", flat=True)),
        (each for one in dossiers for each in (one.portrait, one.form_portrait) if each),
    )
    if not all(_is_ours(bytes(picture), SIDE, limits.PORTRAIT_BYTES) for picture in pictures):
        yield "A portrait is not a picture as this site stores them."
    handouts = tables.each(Handout.objects.values_list("webp", flat=True))
    if not all(_is_ours(bytes(picture), WHOLE_SIDE, PICTURE_BYTES) for picture in handouts):
        yield "A scene’s picture is not a picture as this site stores them."


def _is_ours(picture: bytes, side: int, most_bytes: int) -> bool:
    """Checked, not encoded again, which would blur it a little more with every move."""
    if len(picture) > most_bytes:
        return False
    try:
        with Image.open(BytesIO(picture), formats=["WEBP"]) as image:
            return max(image.size) <= side and not {"exif", "xmp"} & image.info.keys()
    except OSError, ValueError, Image.DecompressionBombError:
        return False
