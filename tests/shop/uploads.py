"""Sending a catalogue file to the site."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile

from shop.shelves import shelves
from tests.cast import text


def upload(person, content):
    file = SimpleUploadedFile(
        "wares.csv", content.encode() if isinstance(content, str) else content
    )
    return person.post("shop:upload", person.member.campaign_id, file=file, follow=True)


def confirm(person, preview):
    ids = person.member.campaign_id, preview.context["upload"].pk
    version = preview.context["preview"].version
    return text(person.post("shop:preview", *ids, version=version, follow=True))


def exported(cast):
    """The rows of the catalogue's file, as a spreadsheet holds them."""
    content = cast.gm.get("shop:export", cast.campaign.pk).content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def row_of(rows, name):
    return next(row for row in rows if row["Name"] == name)


def send(cast, rows):
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return upload(cast.gm, file.getvalue())


def wares(campaign):
    return [shelf.ware for shelf in shelves(campaign)]
