from battles.missions.services import journal
from battles.rooms.models import Handout
from tests.battles.missions.scenes import called, recapped
from tests.battles.rooms.night import Night, png, someone
from tests.factories import fresh
from tests.routes import ANYONE, GM, MEMBERS, OWNER, Route, campaign
from tests.shop.shopper import gear


def played(cast):
    """Post 1 is the owner's, 2 a scene's title and 3 its picture."""
    night = Night(cast)
    night.say(cast.owner, "Hello! q2")
    night.reveal(night.part(night.scene(), "picture", picture=png(), text="A gate"))
    return night


def room(*more):
    return lambda cast: [played(cast).room.pk, *more]


def link(*more):
    return lambda cast: [played(cast).room.spectator_token, *more]


def mission(cast):
    return [played(cast).mission.pk]


def scene(*more):
    return lambda cast: [(found := played(cast).mission).pk, found.scenes.get().pk, *more]


def part(cast):
    found = played(cast).mission
    return [found.pk, found.scenes.get().parts.get().pk]


def in_the_cast(cast):
    return [cast.campaign.pk, someone(cast).pk]


def handout(cast):
    return [played(cast).room.campaign_id, Handout.objects.latest("pk").pk]


def public(cast):
    recap = recapped(cast)
    journal.set_public(recap, is_public=True)
    return [fresh(recap).public_token]


PAGES = {"poll": (), "posts": (), "post": (1,), "picture": (3,)}
KINDS = ("picture", "words", "notes", "cast", "test", "trap", "battle", "loot")

ROUTES = [
    *(Route(f"rooms:{page}", MEMBERS, room(*more)) for page, more in PAGES.items()),
    *(Route(f"follow:{page}", ANYONE, link(*more)) for page, more in PAGES.items()),
    *(Route(f"follow:{page}", ANYONE, link()) for page in ("room", "screen")),
    *(Route(f"rooms:{page}", MEMBERS, campaign) for page in ("stadium", "in_play", "cast")),
    *(Route(f"rooms:{page}", MEMBERS, room()) for page in ("sheet", "shop", "cast_in_room")),
    *(Route(f"rooms:{page}", GM, room()) for page in ("give", "treat", "link")),
    *(Route(name, GM, room(), {}) for name in ("rooms:give", "rooms:treat", "missions:call")),
    Route("rooms:here", MEMBERS, room(), {"state": "here"}),
    Route("rooms:say", MEMBERS, room(), {"text": "Hello"}),
    Route("rooms:options", MEMBERS, room(1)),
    Route("rooms:options", OWNER, room(1), {"text": "Goodbye"}),
    Route("rooms:delete", OWNER, room(1), {}),
    Route("rooms:delete", GM, room(3), {}),
    Route(
        "rooms:use",
        OWNER,
        lambda cast: room(cast.quester.pk)(cast),
        lambda cast: {"gear": gear(cast, "Mushroom").pk},
    ),
    Route("rooms:replace_link", GM, room("old"), {}),
    Route("rooms:handout", GM, handout),
    Route("rooms:add_to_cast", GM, campaign),
    Route("rooms:add_to_cast", GM, campaign, {"name": "Toad", "colour": "red"}),
    Route("rooms:edit_cast", GM, in_the_cast),
    Route("rooms:edit_cast", GM, in_the_cast, {"name": "Yoshi", "colour": "red", "version": 1}),
    Route("rooms:delete_from_cast", GM, in_the_cast, {}),
    Route("missions:room", MEMBERS, mission),
    Route("missions:call", GM, room()),
    Route("missions:open_test", GM, lambda cast: [called(cast).pk], {}),
    *(Route(f"missions:{p}", GM, mission) for p in ("run_sheet", "scenes_in_play", "notes")),
    Route("missions:run_sheet", GM, mission, {"title": "The gate"}),
    Route("missions:edit_scene", GM, scene()),
    Route("missions:edit_scene", GM, scene(), {"title": "The door"}),
    Route("missions:arrange_scene", GM, scene(), {"place": 1}),
    *(Route("missions:add_part", GM, scene(kind)) for kind in KINDS),
    Route("missions:add_part", GM, scene("words"), {"text": "It is dark."}),
    Route("missions:edit_part", GM, part),
    Route("missions:edit_part", GM, part, {"text": "A door", "version": 1}),
    Route("missions:arrange_part", GM, part, {"delete": ""}),
    Route("missions:reveal", GM, part, {}),
    Route("missions:chapter", GM, mission),
    Route("missions:chapter", GM, mission, {"title": "One", "text": "Once."}),
    Route("missions:download", MEMBERS, lambda cast: [recapped(cast).pk]),
    Route("missions:set_public", GM, lambda cast: [recapped(cast).pk], {"is_public": ""}),
    Route("missions:public", ANYONE, public),
    Route("missions:public_download", ANYONE, public),
]
