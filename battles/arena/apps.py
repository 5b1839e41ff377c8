from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "battles.arena"
    label = "deathmatch"  # names its tables and migrations, in every database and backup
