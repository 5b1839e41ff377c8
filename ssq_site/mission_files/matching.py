"""What a campaign already has of a file's cast, enemies, stages and gear."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from battles.rooms.models import CastMember
from battles.ticks import stages as stage_list
from battles.ticks.engine.fighters import Profile
from battles.ticks.engine.stages import Stage
from characters.models import Gear
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.gear import Design
from characters.rules.words import counted, folded
from ssq_site.campaigns.models import Campaign

from . import contents as file
from . import unpacking

# All but the name, under the words that tell a GM where two differ. Of a picture, which is
# encoded afresh at each import, only whether there is one.
Facts = dict[str, object]


@dataclass(frozen=True)
class Own[T]:
    """Something of the campaign's."""

    thing: T
    facts: Facts
    can_stand_in: bool = True


@dataclass(frozen=True)
class Pairing[T]:
    """One thing of the file."""

    label: file.Label
    name: str
    gist: str
    name_here: str  # numbered, if its own is taken
    same: T | None = None  # the campaign's, which is used in its place
    namesake: T | None = None  # a different one, which the GM may choose to use
    differs_in: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pairings:
    cast: list[Pairing[CastMember]]
    enemies: list[Pairing[Profile]]
    stages: list[Pairing[Stage]]
    gear: list[Pairing[Gear]]

    @property
    def sections(self) -> dict[str, list[Pairing[Any]]]:
        return dict(vars(self))

    @property
    def questions(self) -> dict[str, Pairing[Any]]:
        """Those with a namesake, by a name for a form's field."""
        return {
            f"{section}{place}": match
            for section, matches in self.sections.items()
            for place, match in enumerate(matches)
            if match.namesake
        }

    @property
    def version(self) -> str:
        """Differs whenever the preview would."""
        shown = [(m.name_here, bool(m.same), m.differs_in) for m in chain(*self.sections.values())]
        return sha256(repr(shown).encode()).hexdigest()


def match(campaign: Campaign, contents: file.Contents) -> Pairings:
    return Pairings(
        list(_cast(campaign, contents)),
        list(_enemies(campaign, contents)),
        list(_stages(campaign, contents)),
        list(_gear(campaign, contents)),
    )


class _Names[T]:
    """A campaign's things of one kind, by name."""

    def __init__(self, things: Iterable[tuple[str, T]], describe: Callable[[T], Own[T]]) -> None:
        self._things, self._describe = defaultdict[str, list[T]](list), describe
        for name, thing in things:
            self._things[folded(name)].append(thing)
        self._promised: set[str] = set()  # to something earlier in the file

    def match(self, label: file.Label, name: str, gist: str, facts: Facts) -> Pairing[T]:
        for name_here in _numbered(name):
            owned = self._called(name_here)
            if same := next((own for own in owned if own.facts == facts), None):
                return Pairing(label, name, gist, name_here, same=same.thing)
            if not owned and folded(name_here) not in self._promised:
                break
        self._promised.add(folded(name_here))
        if not (other := next((own for own in self._called(name) if own.can_stand_in), None)):
            return Pairing(label, name, gist, name_here)
        differs_in = tuple(what for what in facts if facts[what] != other.facts[what])
        return Pairing(label, name, gist, name_here, namesake=other.thing, differs_in=differs_in)

    def _called(self, name: str) -> list[Own[T]]:
        return list(map(self._describe, self._things.get(folded(name), ())))


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        ending = f" ({number})"
        yield name[: limits.NAME - len(ending)].rstrip() + ending


def _cast(campaign: Campaign, contents: file.Contents) -> Iterator[Pairing[CastMember]]:
    def facts(person: CastMember | file.Person, *, has_portrait: bool) -> Facts:
        return {
            "colour": person.colour,
            "portrait": has_portrait,
            "what the players know": person.known.strip(),
            "secret notes": person.secret_notes.strip(),
        }

    names = _Names(
        ((someone.name, someone) for someone in campaign.cast.all()),
        lambda someone: Own(someone, facts(someone, has_portrait=bool(someone.portrait_id))),
    )
    for label, person in contents.cast.items():
        its_facts = facts(person, has_portrait=bool(person.portrait))
        yield names.match(label, person.name, person.known, its_facts)


def _enemies(campaign: Campaign, contents: file.Contents) -> Iterator[Pairing[Profile]]:
    bestiary = (enemy.profile for enemy in campaign.enemies.all())
    names = _Names(((own.name, own) for own in bestiary), lambda own: Own(own, _of_enemy(own)))
    for label, profile in unpacking.profiles(contents.enemies, str, instead={}).items():
        phases = [counted(len(profile.phases) + 1, "phase")] if profile.phases else []
        gist = f"{', '.join([f'{profile.hp} HP', *phases])}. {profile.about}"
        yield names.match(label, profile.name, gist, _of_enemy(profile))


def _of_enemy(profile: Profile) -> Facts:
    phases = [
        (
            replace(phase, portrait_url="", brings=()),
            bool(phase.portrait_url),
            [(other.name, _of_enemy(other)) for other in phase.brings],
        )
        for phase in profile.phases
    ]
    return {
        "HP": profile.hp,
        "abilities": list(map(profile.level, Ability)),
        "attacks": profile.moves,
        "phases": phases,
        "looks": (profile.colour, bool(profile.portrait_url), profile.is_boss),
        "what a scan tells": profile.about,
    }


def _stages(campaign: Campaign, contents: file.Contents) -> Iterator[Pairing[Stage]]:
    def facts(stage: Stage | file.Stage, picture: str) -> Facts:
        return {
            "backdrop": (stage.backdrop, bool(picture)),
            "hazards": stage.hazards,
            "items": (stage.drops, stage.drops_every),
        }

    offered = ((own.name, own) for own in stage_list.offered(campaign).values())
    names = _Names(offered, lambda own: Own(own, facts(own, own.backdrop_url)))
    for label, stage in contents.stages.items():
        gist = " ".join(f"{hazard.name}: {hazard.gist}" for hazard in stage.hazards)
        yield names.match(label, stage.name, gist, facts(stage, stage.picture))


def _gear(campaign: Campaign, contents: file.Contents) -> Iterator[Pairing[Gear]]:
    def describe(gear: Gear) -> Own[Gear]:
        """Retired gear cannot be loot."""
        return Own(gear, _of_gear(gear.design) | {"use": not gear.retired}, not gear.retired)

    names = _Names(listed_gear(campaign, contents.gear), describe)
    for label, ware in contents.gear.items():
        design = ware.design
        gist = " ".join([f"{design.kind.label}.", *design.sentences])
        yield names.match(label, design.name, gist, _of_gear(design) | {"use": True})


def listed_gear(campaign: Campaign, wares: Mapping[str, file.Ware]) -> Iterator[tuple[str, Gear]]:
    if wares:
        for gear in campaign.gear.filter(listing__isnull=False).iterator():
            yield gear.design.name, gear


def _of_gear(design: Design) -> Facts:
    return {
        "kind": design.kind,
        "attack": design.named("").attack,
        "effects": design.effects,
        "numbers": (design.tokens, design.bp, design.uses),
        "description": design.description,
    }
