from django.urls import include, path

from .views import advancement, builder, exports, imports, kit, lab, moves, odds, reference, sheets

app_name = "characters"

_of_a_quester = [
    path("", sheets.sheet, name="sheet"),
    path("copy/", sheets.copy, name="copy"),
    path("retire/", sheets.retire, name="retire"),
    path("reopen/", sheets.reopen, name="reopen"),
    path("portrait/", sheets.set_portrait, name="set_portrait"),
    path("build/<slug:step>/", builder.build, name="build"),
    path("finish/", builder.finish, name="finish"),
    path("discard/", builder.discard, name="discard"),
    path("moves/<id:slot>/", moves.move, name="move"),
    path("moves/<id:slot>/hints/", moves.recipe_hints, name="recipe_hints"),
    path("moves/<id:slot>/judge/", moves.judge, name="judge"),
    path("moves/<id:slot>/preview/", moves.preview, name="preview_move"),
    path("moves/approve/", moves.approve_several, name="approve_several"),
    path("moves/<id:slot>/approve/", moves.approve, name="approve"),
    path("moves/<id:slot>/withdraw/", moves.withdraw, name="withdraw"),
    path("advance/", advancement.advance, name="advance"),
    path("history/", advancement.history, name="history"),
    path("history/<id:row_id>/take-back/", advancement.take_back, name="take_back"),
    path("adjust/", advancement.adjust, name="adjust"),
    path("share/", exports.share, name="share"),
    path("print/", exports.print_sheet, name="print"),
    path("sheet.txt", exports.as_text, name="export_text"),
    path("sheet.json", exports.as_json, name="export_json"),
]

_in_the_kit = [
    path("", kit.browse, name="kit"),
    path("conditions/new/", kit.new_condition, name="new_condition"),
    path("conditions/<id:condition_id>/", kit.edit_condition, name="condition"),
    path("conditions/<id:condition_id>/remove/", kit.remove_condition, name="remove_condition"),
    path("recipes/<id:recipe_id>/remove/", kit.remove_recipe, name="remove_recipe"),
]

urlpatterns = [
    path("rules/", reference.rules, name="rules"),
    path("odds/", odds.odds, name="odds"),
    path("campaigns/<id:campaign_id>/lab/<slug:subject>/", lab.measure, name="lab"),
    path("portraits/<slug:token>.webp", sheets.portrait, name="portrait"),
    path("campaigns/<id:campaign_id>/questers/new/", builder.new, name="new"),
    path("shared/<slug:token>/", exports.shared, name="shared"),
    path("campaigns/<id:campaign_id>/questers/import/", imports.import_sheet, name="import"),
    path("veterans/<id:veteran_id>/", imports.veteran, name="veteran"),
    path("veterans/<id:veteran_id>/withdraw/", imports.withdraw, name="withdraw_veteran"),
    path("campaigns/<id:campaign_id>/approvals/", moves.approvals, name="approvals"),
    path("campaigns/<id:campaign_id>/kit/", include(_in_the_kit)),
    path("questers/<id:quester_id>/", include(_of_a_quester)),
]
