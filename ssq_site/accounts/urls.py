from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from . import views

app_name = "accounts"

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("first-run/<slug:token>/", views.first_run, name="first_run"),
    path("account/", views.account, name="account"),
    path("reset/<slug:uidb64>/<slug:token>/", views.Reset.as_view(), name="reset"),
    path("accounts/", views.everyone, name="everyone"),
    path("accounts/<id:user_id>/reset-link/", views.reset_link, name="reset_link"),
    path("accounts/<id:user_id>/make-host/", views.make_host, name="make_host"),
]
