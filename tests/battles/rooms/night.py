"""A mission's room, driven through its routes."""

from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.missions.models import Part
from battles.missions.services import scenes
from battles.rooms import health_log
from battles.rooms.models import Room
from battles.rooms.services import cast as cast_services
from tests.battles.missions.scenes import fellow_quester, planned
from tests.cast import text
from tests.factories import fresh


def png(size=(40, 20), colour="teal"):
    picture = BytesIO()
    Image.new("RGB", size, colour).save(picture, "PNG")
    return SimpleUploadedFile("map.png", picture.getvalue())


def someone(cast, name="Toad", **about):
    return cast_services.add(cast.campaign, uuid4(), name=name, colour="red", **about)


class Night:
    """The owner's Brick and the fellow's Vega, with 200 HP each, on an open mission."""

    def __init__(self, cast, mission=None, **plan):
        self.cast, self.brick = cast, cast.quester
        self.vega = cast.campaign.questers.filter(name="Vega").first() or fellow_quester(cast)
        self.mission = mission or planned(cast, self.vega, **plan)
        self.room = Room.objects.of(cast.campaign.pk, self.mission.pk)

    @property
    def last(self):
        return self.room.posts.first()

    @property
    def version(self):
        return fresh(self.room).version

    def post(self, person, route, /, *args, **data):
        """Gives what the sender is told: nothing, if all went well."""
        response = person.post(route, *args, htmx=True, **data)
        assert response.status_code in (200, 204)
        return text(response)

    def do(self, person, route, /, *args, **data):
        return self.post(person, f"rooms:{route}", self.room.pk, *args, **data)

    def say(self, person, words, **data):
        return self.do(person, "say", text=words, **data)

    def get(self, person, page, *args, **query):
        if person.user:
            return person.get(f"rooms:{page}", self.room.pk, *args, **query)
        return person.get(f"follow:{page}", self.room.spectator_token, *args, **query)

    def page(self, person):
        url = self.room.get_absolute_url() if person.user else self.room.spectator_url
        return text(person.client.get(url))

    def call(self, *questers, **terms):
        asked = {"ability": "athletics", "target": 2, "questers": [q.pk for q in questers]}
        assert self.post(self.cast.gm, "missions:call", self.room.pk, **asked | terms) == ""
        return self.last.test

    def roll(self, person, test, quester):
        return self.post(person, "missions:roll", test.pk, quester.pk)

    def treat(self, treatment, *questers, **data):
        who = [quester.pk for quester in questers or [self.brick]]
        return self.do(self.cast.gm, "treat", treatment=treatment, questers=who, **data)

    def give(self, *questers, **data):
        who = [quester.pk for quester in questers or [self.brick]]
        return self.do(self.cast.gm, "give", questers=who, **data)

    def health(self, quester=None):
        found = health_log.compute_health(self.room.health_changes.order_by("pk"))[
            (quester or self.brick).pk
        ]
        return found.damage, found.lives

    def scene(self, title="The gate"):
        return scenes.add_scene(self.mission, title, uuid4())

    def part(self, scene, kind, **data):
        response = self.cast.gm.post("missions:add_part", self.mission.pk, scene.pk, kind, **data)
        assert response.status_code == 302, response.context["form"].errors
        return Part.objects.latest("pk")

    def reveal(self, part, *questers, **data):
        where, who = (self.mission.pk, part.pk), [quester.pk for quester in questers]
        return self.post(self.cast.gm, "missions:reveal", *where, questers=who, **data)
