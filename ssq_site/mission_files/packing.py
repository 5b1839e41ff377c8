"""A mission of this site, as the contents of a file. Nothing of the players goes in."""

from collections.abc import Iterator
from itertools import accumulate, chain, count

from django.db.models.functions import Length
from django.utils.text import slugify

from battles.log.models import Battle
from battles.missions.models import Mission, Part
from battles.rooms.models import CastMember, Handout
from battles.ticks import copying
from battles.ticks.engine.fighters import BossPhase, Profile
from battles.ticks.engine.stages import Stage
from battles.ticks.game import TickGame
from battles.ticks.models import Backdrop
from characters.models import Gear, Portrait
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from shop.models import Listing

from . import contents as file
from . import limits
from .contents import Package

LENGTH_CHUNK_SIZE = 100


def pack(mission: Mission) -> tuple[Package, list[str]]:
    """With a sentence for each thing that has to stay behind."""
    parts = Part.objects.filter(scene__mission=mission)
    lengths = parts.order_by().values_list(Length("text"), flat=True).iterator(LENGTH_CHUNK_SIZE)
    # The scenes can hold 60 times what a file does, so they are measured before they are loaded.
    if any(total > limits.TEXT_BYTES for total in accumulate(lengths)):
        raise Refusal(
            f"{mission} cannot be shared: its scenes hold over {limits.TEXT_BYTES // 2**20} MB "
            "of text, the limit of a mission file."
        )
    packer = _Packer(mission)
    return packer.package(), packer.left_behind


class _Labelled[T]:
    """Each thing once, under a label made from its name."""

    def __init__(self, fallback: str, suffix: str = "") -> None:
        self.found: dict[str, T] = {}
        self._fallback, self._suffix = fallback, suffix

    def label(self, thing: T, name: str) -> str:
        for label, known in self.found.items():
            if known == thing:
                return label
        return self.add(thing, name)

    def add(self, thing: T, name: str) -> str:
        stem = slugify(name)[:40] or self._fallback
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        label = next(s + self._suffix for s in stems if s + self._suffix not in self.found)
        self.found[label] = thing
        return label


class _Packer:
    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.left_behind: list[str] = []
        self.battles = _Labelled[file.Battle]("battle")
        self.cast = _Labelled[file.Person]("person")
        self.enemies = _Labelled[file.Enemy]("enemy")
        self.stages = _Labelled[file.Stage]("stage")
        self.gear = _Labelled[file.Ware]("gear")
        self.pictures = _Labelled[bytes]("picture", ".webp")
        self.portraits = _Labelled[bytes]("portrait", ".webp")

    def package(self) -> Package:
        mission = self.mission
        labels = dict(self._battles())
        scenes = tuple(
            file.Scene(
                scene.title,
                tuple(
                    filter(None, (self._part(p, scene.title, labels) for p in scene.parts.all()))
                ),
            )
            for scene in mission.scenes.prefetch_related("parts__cast_member", "parts__gear")
        )
        contents = file.Contents(
            file.FORMAT,
            file.VERSION,
            mission.name,
            mission.briefing,
            mission.secret_notes,
            Mode(mission.mode),
            mission.keeps_health,
            scenes,
            self.battles.found,
            self.cast.found,
            self.enemies.found,
            self.stages.found,
            self.gear.found,
        )
        return Package(contents, self.pictures.found, self.portraits.found)

    def _part(self, part: Part, title: str, battles: dict[int, str]) -> file.Part | None:
        """None for one whose picture, battle or loot is gone."""
        if part.kind == Part.Kind.WORDS:
            return file.WordsPart(part.text)
        if part.kind == Part.Kind.NOTES:
            return file.NotesPart(part.text)
        if part.kind == Part.Kind.TRAP:
            return file.TrapPart(part.text, part.damage)
        if part.handout:
            return file.PicturePart(self._picture(part.handout, title), part.text)
        if part.cast_member:
            return file.CastPart(self._person(part.cast_member))
        if terms := part.terms:
            return file.TestPart(terms)
        if part.battle_id in battles:
            return file.BattlePart(battles[part.battle_id])
        if part.gear or part.coins or part.exp_halves:
            gear = self._ware(part.gear) if part.gear else ""
            return file.LootPart(part.text, part.coins, part.exp_halves / 2, gear, part.pieces)
        return None

    def _battles(self) -> Iterator[tuple[int, str]]:
        for battle in battles_of(self.mission):
            if battle.game == TickGame.key:
                line_up = copying.line_up(battle)
                yield battle.pk, self.battles.add(self._battle(line_up), battle.name)
            else:
                self.left_behind.append(f"{battle} is an arena match, which stays behind.")

    def _battle(self, line_up: copying.LineUp) -> file.Battle:
        if any(foe.conditions for foe in line_up.enemies):
            self.left_behind.append(f"The enemies of {line_up.name} go without their conditions.")
        return file.Battle(
            line_up.name,
            tuple(self._fighter(foe) for foe in line_up.enemies if foe.lives),
            "" if line_up.stage == Stage() else self._stage(line_up.stage),
            line_up.mode,
            line_up.shock,
            line_up.waits_for_style,
            line_up.quester_lives,
            line_up.free_for_all,
        )

    def _fighter(self, foe: copying.Foe) -> file.Fighter:
        return file.Fighter(
            self._enemy(foe.profile),
            foe.given_name,
            foe.side,
            foe.lives,
            foe.damage,
            foe.is_hidden,
            foe.is_computers,
        )

    def _enemy(self, profile: Profile) -> str:
        enemy = file.Enemy(
            profile.name,
            profile.hp,
            profile.levels,
            profile.colour,
            profile.about,
            self._portrait(profile.portrait_url, profile.name),
            profile.figure,
            profile.is_boss,
            profile.moves,
            tuple(map(self._phase, profile.phases)),
        )
        return self.enemies.label(enemy, profile.name)

    def _phase(self, phase: BossPhase) -> file.Phase:
        return file.Phase(
            phase.name,
            phase.at_health,
            phase.hp,
            phase.line,
            phase.about,
            self._portrait(phase.portrait_url, phase.name),
            phase.figure,
            phase.moves,
            tuple(map(self._enemy, phase.brings)),
        )

    def _stage(self, stage: Stage) -> str:
        backdrops = Backdrop.objects.filter(handout__campaign=self.mission.campaign_id)
        own = backdrops.filter(pk=_token_in(stage.backdrop_url)).first()
        picture = self._picture(own.handout, stage.name) if own else ""
        packed = file.Stage(
            stage.name, stage.backdrop, picture, stage.hazards, stage.drops, stage.drops_every
        )
        return self.stages.label(packed, stage.name)

    def _person(self, someone: CastMember) -> str:
        portrait = self._portrait(someone.portrait_url, someone.name)
        person = file.Person(
            someone.name, someone.colour, portrait, someone.known, someone.secret_notes
        )
        return self.cast.label(person, someone.name)

    def _ware(self, gear: Gear) -> str:
        coins = Listing.objects.filter(gear=gear).values_list("coins", flat=True).first()
        return self.gear.label(file.Ware(gear.design, coins), gear.design.name)

    def _picture(self, handout: Handout, name: str) -> str:
        return self.pictures.label(bytes(handout.webp), name)

    def _portrait(self, url: str, name: str) -> str:
        portraits = Portrait.objects.filter(campaign=self.mission.campaign_id)
        own = portraits.filter(pk=_token_in(url)).first() if url else None
        return self.portraits.label(bytes(own.webp), name) if own else ""


def battles_of(mission: Mission) -> list[Battle]:
    """Its own, and any that a scene still names, the oldest first."""
    named = Part.objects.filter(scene__mission=mission).values("battle")
    battles = Battle.real.filter(mission=mission) | Battle.real.filter(pk__in=named)
    return list(battles.order_by("pk"))


def _token_in(url: str) -> str:
    return url.rpartition("/")[2].partition(".")[0]
