"""Everything in the database that a step of a battle could leave behind."""

from django.apps import apps
from django.db.models import Q

from battles.log.models import Battle

# The log only grows, a room's own row only counts, and the rest are not the game's.
_LEFT_OUT = {"battles.entry", "rooms.room", "accounts.tally", "sessions.session", "auth.permission"}
# These count or time the log's entries, and the last only says that the computer waits for a tap.
_BOOKKEEPING = {
    "battles.battle": {"version", "state_version", "epoch", "deadline", "computer_is_stopped"},
    "battles.battle_awaited": {"id"},
    "campaigns.news": {"id", "created_at"},
    "jobs.job": {"id", "due_at", "arguments"},
    # A redo writes these anew.
    "characters.ledgerrow": {"id", "key", "author", "created_at"},
    "battles.dexentry": {"id", "entry_id"},
    "rooms.post": {"id", "number", "position", "version", "key", "created_at"},
    "rooms.healthchange": {"id"},
}


def everything_stored():
    """Any table or column that is added later is compared too."""
    standing = {
        # The ledger and the Dex take a row back by marking it.
        "characters.ledgerrow": Q(reverses=None, reversal=None),
        "battles.dexentry": Q(entry__undone_by=None),
        "rooms.post": Q(is_deleted=False),
        # A job for an earlier state does nothing when its time comes.
        "jobs.job": Q(arguments__state_version=Battle.objects.get().state_version),
    }
    found = {}
    for model in apps.get_models(include_auto_created=True):
        label = model._meta.label_lower
        if label not in _LEFT_OUT:
            names = [field.attname for field in model._meta.concrete_fields]
            kept = [name for name in names if name not in _BOOKKEEPING.get(label, ())]
            rows = model._base_manager.filter(standing.get(label, Q())).values(*kept)
            found[label] = sorted(rows, key=repr)
    return found
