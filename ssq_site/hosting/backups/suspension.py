"""Stops a restored site from acting by itself: it may be a trial copy, and its players are away."""

from uuid import uuid4

from battles.log import waiting, writer
from battles.log.models import Battle
from characters.rules.words import counted
from ssq_site.campaigns.notices.services import pause_webhooks
from ssq_site.core.author_and_key import AuthorAndKey


def suspend_activity() -> list[str]:
    """Pause the running battles and the webhooks. Return the lines to print for the host."""
    lines, paused_count = [], 0
    running = Battle.real.filter(result="", is_in_setup=False, is_paused=False)
    for battle in running.only("name"):
        waiting.stop(battle)
        sender = AuthorAndKey("The host", uuid4())
        try:
            writer.set_paused(battle, sender, is_paused=True, by="Restoring a backup")
        except Exception:  # one damaged battle must not prevent the restore of a whole site
            lines.append(f"Battle {battle.pk} could not be paused. Run ssq verify.")
        else:
            paused_count += 1
    if paused_count:
        lines.append(f"Paused {counted(paused_count, 'battle', 'battles')}, for a GM to resume.")
    if webhook_count := pause_webhooks():
        lines.append(
            f"Paused Discord notices in {counted(webhook_count, 'campaign', 'campaigns')}. "
            "A GM resumes them on the campaign's Discord page."
        )
    return lines
