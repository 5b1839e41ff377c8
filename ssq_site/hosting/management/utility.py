"""Django's command dispatcher, with the guards that a host's only copy of a site needs."""

import sys
from functools import partial

from django.core.management import BaseCommand, CommandError, ManagementUtility, get_commands

# In the order of `ssq --help`, which adds any other command of the site's after them.
_LEADING_COMMANDS = ("serve", "backup", "restore", "verify", "reset_link", "migrate")
_DISABLED_COMMANDS = {
    "flush": "It would erase the site. To start a new one, set SSQ_DATA_DIR to an empty directory.",
    "loaddata": "It would overwrite rows without a backup. Use ssq restore.",
    "createsuperuser": "ssq serve prints a link that makes the host's account.",
}
# Django's commands that open the database. The site's own run the same check as `DataCommand`s.
_DATABASE_COMMANDS = {
    *("changepassword", "clearsessions", "dbshell", "dumpdata", "inspectdb"),
    *("remove_stale_contenttypes", "runserver", "shell", "showmigrations"),
}


class SiteManagementUtility(ManagementUtility):
    def __init__(self, argv: list[str], standalone_help: dict[str, str]) -> None:
        """`standalone_help` describes, by name, the commands that run without Django."""
        super().__init__(argv)
        self._standalone_help = standalone_help

    def fetch_command(self, subcommand: str) -> BaseCommand:
        # Imported here, as they need the apps, which `execute` loads.
        from ssq_site.hosting import database_record
        from ssq_site.hosting.backups.console import in_one_line

        from . import migrate

        if reason := _DISABLED_COMMANDS.get(subcommand):
            sys.exit(f"ssq {subcommand} is disabled. {reason}")
        if subcommand in _DATABASE_COMMANDS:
            try:
                with in_one_line():
                    database_record.check_database()
            except CommandError as error:
                sys.exit(str(error))
        is_migrate = subcommand == "migrate"
        command = migrate.Command() if is_migrate else super().fetch_command(subcommand)
        # argparse would accept --dem, but only --demo in full selects the demo's settings.
        command.create_parser = partial(command.create_parser, allow_abbrev=False)  # type: ignore[method-assign]
        return command

    def main_help_text(self, commands_only: bool = False) -> str:
        apps = {name: app for name, app in get_commands().items() if name not in _DISABLED_COMMANDS}
        if commands_only:
            return "\n".join(sorted(apps.keys() | self._standalone_help.keys()))
        own_names = sorted(name for name, app in apps.items() if app == "ssq_site.hosting")
        summaries = {
            name: self.fetch_command(name).help for name in (*_LEADING_COMMANDS, *own_names)
        } | self._standalone_help
        width = max(map(len, summaries))
        return "\n".join(
            [
                "Usage: ssq COMMAND [flags]. For a command's flags, run ssq COMMAND --help.\n",
                *(f"  {name:{width}}  {summary}" for name, summary in summaries.items()),
                "\nDjango's own commands, for development, are listed by ssq help --commands.",
            ]
        )
