"""Mission files to send, and a GM who sends them."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from ssq_site.mission_files import files, introduction
from tests.cast import text


def entries_of(content):
    with ZipFile(BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zip_of(entries, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as zipped:
        for name, content in entries.items():
            zipped.writestr(name, content)
    return file.getvalue()


def first_night():
    return entries_of(files.write(introduction.package()))


def changed(changes):
    """The introductory mission, with values put at paths such as "cast.mr-peg.name"."""
    entries = first_night()
    data = json.loads(entries["mission.json"])
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
        place = data
        for step in steps:
            place = place[step]
        place[last] = value
    return zip_of(entries | {"mission.json": json.dumps(data)})


def rows():
    """How many each table has."""
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


class Importer:
    def __init__(self, gm):
        self.gm, self.campaign = gm, gm.member.campaign

    def send(self, content):
        file = SimpleUploadedFile("mission.zip", content)
        return self.gm.post("mission_files:upload", self.campaign.pk, file=file)

    def preview(self, content):
        sent = self.send(content)
        assert sent.status_code == 302, sent.context["form"].errors
        self.url = sent.url
        page = self.gm.client.get(self.url)
        form = page.context["form"]
        self.shown = {name: form[name].value() or [] for name in form.fields}
        return text(page)

    def accept(self, **answers):
        return self.gm.client.post(self.url, self.shown | answers)

    def bring_in(self, content, **answers):
        self.preview(content)
        accepted = self.accept(**answers)
        assert accepted.status_code == 302, accepted.context["form"].errors
        return self.campaign.missions.latest("pk")


def introduced(gm):
    gm.post("mission_files:introduce", gm.member.campaign_id)
    return gm.member.campaign.missions.latest("pk")


def shared(gm, mission):
    return gm.get("mission_files:export", mission.pk).content


def contents_in(content):
    return files.read_own(content).contents
