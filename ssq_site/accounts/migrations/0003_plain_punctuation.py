import unicodedata
from typing import Any

from django.db import migrations

PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)


def refold(apps: Any, schema_editor: Any) -> None:
    """An account whose plain form is taken keeps the form that it has, and signs in as before."""
    users = apps.get_model("accounts", "User").objects
    for user in users.order_by("pk"):
        words = unicodedata.normalize("NFKC", user.name.translate(PLAIN)).casefold().split()
        plain = " ".join(words).replace("--", "-")
        if plain != user.folded_name and not users.filter(folded_name=plain).exists():
            users.filter(pk=user.pk).update(folded_name=plain)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_tally_and_is_active")]

    operations = [migrations.RunPython(refold, migrations.RunPython.noop)]
