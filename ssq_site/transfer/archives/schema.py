"""The tables as they were after some migrations. A migration goes by "app.0001_name"."""

from collections.abc import Collection
from functools import cache, lru_cache

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations = frozenset[str]


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def _nodes(migrations: Collection[str]) -> list[tuple[str, str]]:
    return sorted(node for node in _loader().graph.nodes if ".".join(node) in migrations)


def latest() -> Migrations:
    return frozenset(".".join(node) for node in _loader().graph.nodes)


def applied() -> Migrations:
    return frozenset(".".join(node) for node in MigrationRecorder(connection).applied_migrations())


def is_newer(migrations: Migrations) -> bool:
    return not migrations <= latest()


def is_whole(migrations: Migrations) -> bool:
    """Whether they include every migration that they rest on."""
    nodes = _loader().graph.node_map
    parents = (parent for node in _nodes(migrations) for parent in nodes[node].parents)
    return bool(migrations) and all(".".join(parent.key) in migrations for parent in parents)


@lru_cache(maxsize=2)
def models_at(migrations: Migrations) -> dict[str, type[Model]]:
    """By label, with the tables of many-to-many fields."""
    apps = _loader().graph.make_state(_nodes(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def migrate_to(migrations: Migrations) -> None:
    """Forwards only. Unlike the `migrate` command, this adds no content types of its own."""
    if not (missing := migrations - applied()):
        return
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], plan=[step for step in plan if str(step[0]) in missing])
