from django.urls import include, path

from .views import catalogue, counter, equipment, files, weaponsmith

app_name = "shop"

_of_a_campaign = [
    path("shop/", counter.counter, name="counter"),
    path("shop/random-item/", counter.random_item, name="random_item"),
    path("shop/weaponsmith/", weaponsmith.forge, name="weaponsmith"),
    path("catalogue/", catalogue.browse, name="catalogue"),
    path("catalogue/new/<slug:kind>/", catalogue.add, name="add"),
    path("catalogue/random-table/", catalogue.random_table, name="random_table"),
    path("catalogue/find/", catalogue.find_gear, name="find_gear"),
    path("catalogue/loot/", catalogue.loot, name="loot"),
    path("catalogue/export/", files.export, name="export"),
    path("catalogue/import/", files.upload, name="upload"),
    path("catalogue/import/<id:upload_id>/", files.preview, name="preview"),
]

_of_a_quester = [
    path("buy/<id:gear_id>/", counter.buy, name="buy"),
    path("buy/random-item/", counter.buy_random_item, name="buy_random_item"),
    path("buy/recommended/", counter.buy_recommended, name="buy_recommended"),
    path("gear/", equipment.gear, name="gear"),
    path("gear/<id:gear_id>/equip/", equipment.equip, name="equip"),
    path("give/", equipment.give, name="give"),
    path("weaponsmith/", weaponsmith.ask, name="ask"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(_of_a_campaign)),
    path("questers/<id:quester_id>/", include(_of_a_quester)),
    path("gear/<id:gear_id>/", catalogue.edit, name="edit"),
    path("gear/<id:gear_id>/status/", catalogue.set_status, name="set_status"),
    path("orders/<id:order_id>/", weaponsmith.order, name="order"),
    path("orders/<id:order_id>/answer/", weaponsmith.answer, name="answer"),
    path("orders/<id:order_id>/quote/", weaponsmith.quote, name="quote"),
]
