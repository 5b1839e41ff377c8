import time

from django.db import connections

from . import inspection
from .archives import scratch
from .models import Import
from .pacing import Paced

STEPS = 8
REPORT_SECONDS = 1


class Reported(Paced):
    """Keeps an import's row up to date for its page, and stops it before it fills the disk."""

    def __init__(self, importing: Import) -> None:
        super().__init__()
        self._row, self._database = Import.objects.filter(pk=importing.pk), connections["default"]
        self._what, self._steps_done, self._done, self._total = "", -1, 0, 0
        self._reported_at = 0.0

    def start(self, what: str, total: int) -> None:
        self._what, self._done, self._total = what, 0, total
        self._steps_done += 1
        self._report()

    def advance(self) -> None:
        self._done += 1
        self.give_way()
        if time.monotonic() - self._reported_at > REPORT_SECONDS:
            self._report()

    def _report(self) -> None:
        inspection.check_room(0)
        share = (self._steps_done + self._done / max(self._total, 1)) / STEPS
        with scratch.as_default(self._database):  # most steps work in the scratch database
            self._row.update(step=self._what, percent=int(100 * share))
        self._reported_at = time.monotonic()
