"""A mission file: previewed first, then imported whole or not at all."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from battles.log.models import Battle
from battles.missions.models import Mission, Part
from battles.missions.services import planning
from battles.missions.terms import TERMS
from battles.rooms.models import CastMember, Handout
from battles.rooms.services import cast, handouts
from battles.ticks import bestiary, copying, stages
from battles.ticks.engine.fighters import Profile
from battles.ticks.engine.stages import Stage
from characters.models import Gear, Portrait, Quester
from characters.rules.catalogue import Ware
from characters.rules.health import ENEMY_LIVES
from characters.rules.refusal import Refusal
from shop.models import Listing
from shop.services import catalogue
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.core.edits import summarize_versions
from ssq_site.core.transactions import short_transaction

from . import contents as file
from . import files, limits, matching, staging, unpacking
from .contents import Package
from .matching import Pairing, Pairings
from .models import Upload

KEPT_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Answers:
    """The GM's, to a preview."""

    name: str
    party: frozenset[Quester]
    version: str  # of the matches that it showed
    uses_own: Collection[str] = ()  # of `Pairings.questions`


def keep(campaign: Campaign, package: Package, key: UUID) -> Upload:
    return _save_upload(campaign, key, content=files.write(package), encoding=package.encoding)


@transaction.atomic
def _save_upload(campaign: Campaign, key: UUID, **columns: Any) -> Upload:
    campaigns.lock(campaign)
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).only("pk").delete()
    uploads = campaign.mission_uploads
    upload = uploads.get_or_create(key=key, defaults=columns)[0]
    newest = list(uploads.order_by("-pk").values_list("pk", flat=True)[: limits.UPLOADS])
    uploads.exclude(pk__in=newest).only("pk").delete()
    return upload


def carry_out(gm: Member, package: Package, answers: Answers, key: UUID) -> Mission:
    """Once for each key. The players learn only what they would of a mission planned by hand."""
    campaign, contents = gm.campaign, package.contents
    library_version = _get_library_version(campaign)
    matches = matching.match(campaign, contents)
    plan = planning.Plan(
        answers.name,
        answers.party,
        contents.mode,
        contents.briefing,
        contents.secret_notes,
        keeps_health=contents.keeps_health,
    )

    def check_unchanged() -> None:
        if matches.version != answers.version or _get_library_version(campaign) != library_version:
            raise Refusal(
                "The campaign has changed since that preview. Check this one, then import."
            )

    def populate(staging_gm: Member, mission: Mission) -> None:
        check_unchanged()
        arrival = _Arrival(staging_gm, campaign, package, matches, answers.uses_own)
        arrival.furnish(mission, staging.load_party(answers.party))

    mission = staging.create_mission(gm, plan, key, populate, check_unchanged)
    campaign.mission_uploads.filter(key=key).only("pk").delete()
    return mission


def _get_library_version(campaign: Campaign) -> list[object]:
    """Return a value that changes with anything that `matching.match` reads."""
    listings = Listing.objects.filter(gear__campaign=campaign)
    tables = (campaign.cast.all(), campaign.enemies.all(), campaign.own_stages.all(), listings)
    return list(map(summarize_versions, tables))


class _Arrival:
    """Adds what `destination` lacks to the staging campaign of `gm`, and resolves labels."""

    def __init__(
        self,
        gm: Member,
        destination: Campaign,
        package: Package,
        matches: Pairings,
        uses_own: Collection[str],
    ) -> None:
        self.gm, self.campaign, self.destination = gm, gm.campaign, destination
        self.package, self.contents, self.matches = package, package.contents, matches
        self.stood_in_for = [m for name, m in matches.questions.items() if name in uses_own]

    def furnish(self, mission: Mission, party: list[Quester]) -> None:
        people, gear, enemies, places = self._cast(), self._gear(), self._enemies(), self._stages()
        battles = {}
        for label, battle in self.contents.battles.items():
            line_up = unpacking.line_up(battle, enemies, places)
            with short_transaction():
                battles[label] = copying.prepare(self.gm, line_up, uuid4(), mission, party)
        for position, packed in enumerate(self.contents.scenes, start=1):
            columns = [self._columns(part, people, gear, battles) for part in packed.parts]
            with short_transaction():
                scene = mission.scenes.create(title=packed.title, position=position, key=uuid4())
                Part.objects.bulk_create(
                    Part(
                        scene=scene,
                        position=index + 1,
                        kind=str(part.__struct_config__.tag),
                        key=uuid4(),
                        **columns[index],
                    )
                    for index, part in enumerate(packed.parts)
                )

    def _columns(
        self,
        part: file.Part,
        people: dict[str, CastMember],
        gear: dict[str, Gear],
        battles: dict[str, Battle],
    ) -> dict[str, Any]:
        match part:
            case file.WordsPart() | file.NotesPart():
                return {"text": part.text}
            case file.PicturePart():
                return {"text": part.text, "handout_id": self._handout(part.picture).pk}
            case file.CastPart():
                return {"cast_member": people[part.person]}
            case file.TestPart():
                return {"terms_data": TERMS.pack(part.terms)}
            case file.TrapPart():
                return {"text": part.text, "damage": part.damage}
            case file.BattlePart():
                return {"battle": battles[part.battle]}
            case file.LootPart():
                loot = {"gear": gear[part.gear] if part.gear else None, "pieces": part.pieces}
                amounts = {"coins": part.coins, "exp_halves": int(part.exp * 2)}
                return {"text": part.text, **amounts, **loot}

    def _own[T](self, matches: list[Pairing[T]]) -> dict[file.Label, T]:
        """The campaign's things that take the place of the file's."""
        found = {m.label: m.namesake if m in self.stood_in_for else m.same for m in matches}
        return {label: own for label, own in found.items() if own}

    def _handout(self, name: file.FileName) -> Handout:
        webp = self.package.pictures[name]
        # Not a backdrop's, which goes when its stage does.
        stored = Handout.objects.filter(campaign__in=[self.destination, self.campaign])
        if same := stored.filter(webp=webp, backdrop=None).only("pk").first():
            return same
        with short_transaction():
            return handouts.add(self.campaign, webp)

    def _cast(self) -> dict[file.Label, CastMember]:
        people = self._own(self.matches.cast)
        for new in (match for match in self.matches.cast if match.label not in people):
            person = self.contents.cast[new.label]
            with short_transaction():
                people[new.label] = cast.add(
                    self.campaign,
                    uuid4(),
                    picture=self.package.portraits.get(person.portrait),
                    name=new.name_here,
                    colour=person.colour,
                    known=person.known,
                    secret_notes=person.secret_notes,
                )
        return people

    def _gear(self) -> dict[file.Label, Gear]:
        """What is new is hidden, so that the shop spoils nothing."""
        gear = self._own(self.matches.gear)
        if new := {m.label: m.name_here for m in self.matches.gear if m.label not in gear}:
            wares = {name: self.contents.gear[label] for label, name in new.items()}
            edits = [
                catalogue.Edit(None, Ware(ware.design.named(name), ware.coins, hidden=True))
                for name, ware in wares.items()
            ]
            prepared = catalogue.prepare_edits(self.campaign, edits)
            with short_transaction():
                catalogue.apply_prepared(catalogue.lock(self.campaign.pk), prepared)
            added = dict(matching.listed_gear(self.campaign, wares))
            gear |= {label: added[name] for label, name in new.items()}
        return gear

    def _enemies(self) -> dict[file.Label, Profile]:
        """One that the bestiary has to number still fights under its own name."""

        @cache
        def address(name: file.FileName) -> str:
            webp = self.package.portraits[name]
            with short_transaction():
                return Portrait.url(self.campaign.portraits.create(webp=webp).pk)

        packed = self.contents.enemies
        own = {
            label: replace(profile, name=packed[label].name)
            for label, profile in self._own(self.matches.enemies).items()
        }
        profiles = unpacking.profiles(packed, address, instead=own)
        lives = {f.enemy: f.lives for b in self.contents.battles.values() for f in b.fighters}
        for new in (match for match in self.matches.enemies if match.label not in own):
            profile = replace(profiles[new.label], name=new.name_here)
            usual = lives.get(new.label, ENEMY_LIVES)
            with short_transaction():
                bestiary.add(self.campaign, profile, lives=usual, key=uuid4())
        return profiles

    def _stages(self) -> dict[file.Label, Stage]:
        found = self._own(self.matches.stages)
        for new in (match for match in self.matches.stages if match.label not in found):
            packed = self.contents.stages[new.label]
            stage = replace(unpacking.stage(packed), name=new.name_here)
            picture = self.package.pictures.get(packed.picture)
            with short_transaction():
                found[new.label] = stages.add(self.campaign, stage, uuid4(), picture).stage
        names = {label: packed.name for label, packed in self.contents.stages.items()}
        return {label: replace(stage, name=names[label]) for label, stage in found.items()}
