from django.urls import path

from . import archiving_views, views

app_name = "home"

urlpatterns = [
    path("", views.front, name="front"),
    path("campaigns/new/", views.start, name="start"),
    path("campaigns/<id:campaign_id>/", views.campaign, name="campaign"),
    path("campaigns/<id:campaign_id>/settings/adopt/", views.adopt_rules, name="adopt_rules"),
    path(
        "campaigns/<id:campaign_id>/members/<id:member_id>/remove/",
        views.remove_member,
        name="remove_member",
    ),
    path("campaigns/<id:campaign_id>/archive/", archiving_views.archive, name="archive"),
    path("campaigns/<id:campaign_id>/bring-back/", archiving_views.bring_back, name="bring_back"),
    path("campaigns/<id:campaign_id>/delete/", archiving_views.delete, name="delete"),
    path("campaigns/<id:campaign_id>/restore/", archiving_views.restore, name="restore"),
    path("account/delete/", views.delete_account, name="delete_account"),
]
