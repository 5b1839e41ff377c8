from django.urls import include, path

from . import views

app_name = "handing"

_of_a_quester = [
    path("", views.hand_over, name="hand_over"),
    path("<slug:token>/replace/", views.replace_link, name="replace_link"),
    path("<slug:token>/withdraw/", views.withdraw_link, name="withdraw_link"),
]

urlpatterns = [path("questers/<id:quester_id>/player/", include(_of_a_quester))]
