"""The `ssq` command, which is `manage.py` installed."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured

from characters.sheet_files import command as sheet_command
from ssq_site.core.terminal import escape_standard_streams
from ssq_site.hosting.management.utility import SiteManagementUtility


def main() -> None:
    escape_standard_streams()
    # This one needs no settings, so it leaves the data folder alone.
    if sys.argv[1:2] == ["sheet"]:
        sys.exit(sheet_command.run(sys.argv[2:]))
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ssq_site.settings")
    # These two flags are settings, which load before any command parses its flags.
    if "--demo" in sys.argv:
        os.environ["SSQ_DEMO"] = "1"
    if "--tunnel" in sys.argv:
        os.environ["SSQ_TUNNEL"] = "1"
    try:
        import_module(settings)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    arguments = [argument for argument in sys.argv if argument != "--demo"]
    SiteManagementUtility(arguments, {"sheet": sheet_command.HELP}).execute()
