from collections.abc import Iterable

from django.db import transaction

from battles.arena import formats
from battles.arena.engine.stage import STANDARD, Stage
from battles.arena.engine.state import State
from battles.arena.models import StageDesign
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.edits import require_unchanged


def names(designs: Iterable[StageDesign]) -> list[str]:
    return [STANDARD.name, *map(str, designs)]


def find_source(designs: Iterable[StageDesign], state: State) -> StageDesign | None:
    """Return the design that a match's stage is a copy of. A match with no id has its name."""
    if state.stage_design_id:
        return next((design for design in designs if design.pk == state.stage_design_id), None)
    return next((d for d in designs if folded(str(d)) == folded(state.stage.name)), None)


def create(campaign: Campaign, stage: Stage, sender: AuthorAndKey) -> StageDesign:
    stage.require_playable()
    _require_new_name(stage, campaign.stages.exclude(key=sender.key))
    return campaign.stages.get_or_create(
        key=sender.key, defaults={"stage_data": formats.STAGE.pack(stage)}
    )[0]


@transaction.atomic
def change(design: StageDesign, stage: Stage, *, version: int) -> None:
    stage.require_playable()
    if not (current := StageDesign.objects.select_for_update().filter(pk=design.pk).first()):
        raise Refusal("This stage has been deleted.")
    if current.stage == stage:
        return
    require_unchanged(current.version, version, "this stage")
    _require_new_name(stage, current.campaign.stages.exclude(pk=current.pk))
    current.stage_data, current.version = formats.STAGE.pack(stage), version + 1
    current.save()


def _require_new_name(stage: Stage, others: Iterable[StageDesign]) -> None:
    """A match's options list the stages by name alone."""
    if folded(stage.name) in map(folded, names(others)):
        raise Refusal(f"There is already a stage called {stage.name}. Give this one another name.")
