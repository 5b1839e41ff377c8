from django.apps import AppConfig
from django.urls import register_converter

from .converters import IdConverter


class CoreConfig(AppConfig):
    name = "ssq_site.core"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
