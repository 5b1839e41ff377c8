from django.urls import include, path

from .views import dungeoneers, matches, reference, stages

app_name = "arena"

_in_a_campaign = [
    path("", matches.home, name="home"),
    path("new/", matches.new, name="new"),
    path("dungeoneers/new/", dungeoneers.new, name="new_dungeoneer"),
    path("dungeoneers/<id:dungeoneer_id>/delete/", dungeoneers.delete, name="delete_dungeoneer"),
    path("stages/new/", stages.copy, name="new_stage"),
    path("stages/<id:stage_id>/delete/", stages.delete, name="delete_stage"),
]
_in_a_match = [
    path("aim/", matches.aim, name="aim"),
    path("options/", matches.options, name="options"),
    path("rematch/", matches.rematch, name="rematch"),
    path("lobby/<slug:name>/", matches.arrange, name="arrange"),
]
_of_a_dungeoneer = [
    path("", dungeoneers.show, name="dungeoneer"),
    path("edit/", dungeoneers.edit, name="edit_dungeoneer"),
    path("judge/", dungeoneers.judge, name="judge"),
    path("withdraw/", dungeoneers.withdraw, name="withdraw"),
]

urlpatterns = [
    path("arena/rules/", reference.rules, name="rules"),
    path("campaigns/<id:campaign_id>/arena/", include(_in_a_campaign)),
    path("battles/<id:battle_id>/arena/", include(_in_a_match)),
    path("dungeoneers/<id:dungeoneer_id>/", include(_of_a_dungeoneer)),
    path("stages/<id:stage_id>/", stages.edit, name="stage"),
]
