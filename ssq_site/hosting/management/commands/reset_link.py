from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import Error

from ssq_site.accounts.models import User
from ssq_site.accounts.services import people, reset_path
from ssq_site.hosting.backups.console import DataCommand
from ssq_site.hosting.starting import first_line


class Command(DataCommand):
    help = "Print a link with which someone chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="*", help="whose account; by default the host's")
        super().add_arguments(parser)

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        wanted = " ".join(name)
        try:
            user = User.objects.called(wanted) if wanted else people().filter(is_host=True).first()
        except Error as error:
            hint = f"Cannot read the accounts ({first_line(error)}). Has `ssq serve` run here?"
            raise CommandError(hint) from error
        if not (user and user.has_usable_password()):
            raise CommandError(
                f"Nobody here is called {wanted}."
                if wanted
                else "The site has no host yet. `ssq serve` prints the link that makes one."
            )
        self.stdout.write(f"This link for {user.name} works once, within 24 hours:")
        self.stdout.write(f"  {settings.SITE_URL or 'http://127.0.0.1:8000'}{reset_path(user)}")
        if not settings.SITE_URL:
            self.stdout.write("If the site is at another address, put that before /reset/.")
