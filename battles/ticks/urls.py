from django.urls import include, path

from .views import enemies, forecasts, latecomers, move_tests, phases, practice, setup, stages

app_name = "ticks"

_in_a_campaign = [
    path("battles/new/", setup.new, name="new"),
    path("bestiary/", enemies.enemies, name="bestiary"),
    path("bestiary/new/", enemies.new, name="new_enemy"),
    path("dex/", enemies.dex, name="dex"),
    path("stages/", stages.overview, name="stages"),
    path("stages/new/", stages.new, name="new_stage"),
    path("stages/copy/", stages.copy, name="copy_stage"),
]

_in_a_battle = [
    path("copy/", setup.copy, name="copy"),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("forecast/cancel/", forecasts.cancel, name="cancel_forecast"),
]

_of_an_enemy = [
    path("", enemies.edit, name="enemy"),
    path("attacks/<id:place>/", enemies.attack, name="enemy_attack"),
    path("phases/<id:phase>/", phases.edit, name="enemy_phase"),
    path("phases/<id:phase>/attacks/<id:place>/", enemies.attack, name="phase_attack"),
    path("copy/", enemies.copy, name="copy_enemy"),
    path("delete/", enemies.delete, name="delete_enemy"),
]

_of_a_stage = [
    path("", stages.edit, name="stage"),
    path("hazards/<id:place>/", stages.hazard, name="hazard"),
    path("delete/", stages.delete, name="delete_stage"),
]

urlpatterns = [
    path("battle-stages/<id:own_stage_id>/", include(_of_a_stage)),
    path("backdrops/<slug:token>.webp", stages.backdrop, name="backdrop"),
    path("campaigns/<id:campaign_id>/", include(_in_a_campaign)),
    path("battles/<id:battle_id>/", include(_in_a_battle)),
    path("missions/<id:mission_id>/take-along/", latecomers.take_along, name="take_along"),
    path("enemies/<id:enemy_id>/", include(_of_an_enemy)),
    path("questers/<id:quester_id>/practise/", practice.practise, name="practise"),
    path("questers/<id:quester_id>/moves/<id:slot>/try/", practice.try_move, name="try_move"),
    path("questers/<id:quester_id>/moves/<id:slot>/test/", move_tests.move_test, name="move_test"),
]
