from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ssq_site.core.http import Request, posted, refusal_as_message, refusal_on

from . import services, unsent
from .forms import PasswordForm, ResetForm, SignInForm, SignUpForm
from .models import User
from .repeats import repeated_sign_up, sign_in_again
from .requests import SignedInRequest


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if address := request.GET.get("unsent"):  # another page's form, sent while signed out
            held = {"next": address, "unsent": unsent.packed(request.POST)}
            return self.render_to_response(self.get_context_data(form=SignInForm(request)) | held)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(unsent=self.request.POST.get("unsent"), **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        onward = super().form_valid(form)
        if held := self.request.POST.get("unsent"):
            return unsent.offer(self.request, self.get_success_url(), QueryDict(held))
        return onward


@login_not_required
def first_run(request: Request, token: str) -> HttpResponse:
    if not services.is_first_run_token(token):
        raise Http404
    form, is_used = SignUpForm(posted(request)), services.host_exists()
    if form.is_valid():
        name, password = form.cleaned_data["name"], form.cleaned_data["password"]
        with refusal_on(form):
            login(request, services.sign_up(name, password, is_host=True))
            return redirect("home:front")
        if repeated_sign_up(request, is_host=True):
            return redirect("home:front")
    if is_used:
        raise Http404
    return render(request, "accounts/first_run.html", {"form": form})


def account(request: SignedInRequest) -> HttpResponse:
    form = PasswordForm(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


class Reset(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = ResetForm
    post_reset_login = True
    success_url = reverse_lazy("home:front")

    def form_valid(self, form: SetPasswordForm[User]) -> HttpResponse:
        with transaction.atomic():
            # Saving it a second time would end the session that the first time began.
            if services.lock(form.user).password == form.user.password:
                messages.success(self.request, "Your password is changed.")
                return super().form_valid(form)
        self.validlink = False
        return self.render_to_response(self.get_context_data())

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        password = self.request.POST.get("new_password1")
        if password and self.user and not self.validlink:
            account = User.objects.filter(pk=self.user.pk)
            if sign_in_again(self.request, account, password):
                messages.success(self.request, "Your password is changed.")
                return redirect("home:front")
        return super().render_to_response(context, **kwargs)


def _accounts_for_host(request: SignedInRequest) -> QuerySet[User]:
    if not request.user.is_host:
        raise Http404
    return services.people().order_by("folded_name")


def everyone(request: SignedInRequest) -> HttpResponse:
    accounts = _accounts_for_host(request)
    return render(request, "accounts/everyone.html", {"accounts": accounts})


@never_cache
def reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(_accounts_for_host(request), pk=user_id)
    context = {"person": person, "link": services.reset_path(person)}
    return render(request, "accounts/reset_link.html", context)


@require_POST
def make_host(request: SignedInRequest, user_id: int) -> HttpResponse:
    heir = get_object_or_404(_accounts_for_host(request), pk=user_id)
    with refusal_as_message(request):
        services.hand_over(request.user, heir)
        messages.success(request, f"{heir.name} is now the site’s host.")
    return redirect("accounts:account")
