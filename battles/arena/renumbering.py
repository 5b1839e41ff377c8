"""The fields of a match's states and events that point into the database."""

from battles.log.renumbering import IdOf, Links, portrait_url
from characters.models import Quester
from ssq_site.accounts.models import User

from .models import StageDesign

SHEET_LINKS: Links = {"portrait_url": portrait_url}
LINKS: Links = {
    **SHEET_LINKS,
    "player": IdOf(User),
    "host": IdOf(User),
    "quester_id": IdOf(Quester),
    "stage_design_id": IdOf(StageDesign),
}
