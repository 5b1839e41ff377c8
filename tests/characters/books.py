"""Setting up a Quester's ledger, and checking it."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from characters.rules.advancement import quote
from characters.rules.catalogue import FIRST_BADGES, ITEMS, WEAPONS
from characters.rules.shelves import Shelves
from characters.services import advancement, importing, ledger, veterans
from characters.services.ledger import Cause
from tests.cases import CASES
from tests.factories import fresh, sender

SHEETS = CASES / "sheets"
BUILT = (SHEETS / "built.txt").read_text(encoding="utf-8")
VETERAN = BUILT.replace("EXP: 0", "EXP: 3.5").replace("Melee attack: 6", "Melee attack: 9")
# Of a campaign that release 0.1.0 began.
FIRST_SHELVES = Shelves(
    (ware.design, ware.design.name) for ware in (*FIRST_BADGES, *ITEMS, *WEAPONS)
)


@transaction.atomic
def write(quester, cause=Cause.REWARD, text="A reward.", by=None, **amounts):
    return ledger.write(ledger.lock(quester), cause, text, by or sender(), **amounts)


def ware(quester, name):
    return quester.campaign.gear.get(origin=name)


def purchase(quester, name, *, uses=1, **price):
    paid = {currency: -amount for currency, amount in price.items()}
    gear = ware(quester, name)
    return write(quester, Cause.PURCHASE, f"Bought {name}.", gear=gear, uses=uses, **paid)


def terms(quester, wish):
    quester = fresh(quester)
    return quote(quester.sheet, wish, quester.campaign.options).terms


def advance(quester, wish):
    return advancement.buy(quester, wish, sender(), terms=terms(quester, wish))


def sound(quester):
    """The Quester as it is now, once its books have been checked."""
    quester = fresh(quester)
    assert list(ledger.faults(quester)) == []
    return quester


def submit(member, text=VETERAN):
    return veterans.submit(member, importing.read(member.campaign, text), text, sender().key)


def preview(person, sheet, **more):
    """Paste a sheet, or upload one if it is bytes."""
    sent = {"text": sheet} if isinstance(sheet, str) else {"file": SimpleUploadedFile("s", sheet)}
    return person.post("characters:import", person.member.campaign_id, **sent, **more)


def bring_in(person, sheet, way, **more):
    """Preview a sheet, and then press one of the preview's buttons."""
    shown = preview(person, sheet).context["form"]
    kept = {name: shown[name].value() for name in ("text", "previewed")}
    return person.post("characters:import", person.member.campaign_id, way=way, **kept, **more)
