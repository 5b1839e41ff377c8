"""A post that could not be taken is shown again, ready to send. The site stores none of it."""

from django import forms
from django.forms.utils import pretty_name
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from ssq_site.core.forms import Form

TOKEN = "csrfmiddlewaretoken"


class SendAgainForm(Form):
    """Whatever was posted, ready to be posted again. Passwords are asked for, not sent back."""

    def __init__(self, sent: QueryDict) -> None:
        super().__init__()
        for name, values in sent.lists():
            if name != TOKEN:
                self.fields[name] = _field(name, values)


def _field(name: str, values: list[str]) -> forms.Field:
    if "password" in name:
        label = pretty_name(name.replace("1", "").replace("2", " again"))  # Django's names
        return forms.CharField(label=label, widget=forms.PasswordInput)
    # A post does not say what was typed and what was picked, but only words have spaces.
    label, text = pretty_name(name.rpartition("-")[2]), values[0]
    if len(values) > 1 or not (name in ("name", "title", "text") or len(text.split()) > 1):
        return forms.Field(initial=values, widget=forms.MultipleHiddenInput)
    widget = forms.TextInput() if label in ("Name", "Title") else forms.Textarea({"rows": 4})
    return forms.CharField(label=label, initial=text, widget=widget)


def packed(sent: QueryDict) -> str:
    """A whole post as one value, for the sign-in form to carry. Passwords are left blank."""
    kept = sent.copy()
    for name in sent:
        if "password" in name:
            kept[name] = ""
    return kept.urlencode()


def offer(request: HttpRequest, address: str, sent: QueryDict, status: int = 200) -> HttpResponse:
    context = {"form": SendAgainForm(sent), "address": address}
    return render(request, "accounts/send_again.html", context, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, which outdates the forms in every other tab."""
    # Django checks where a post is from before its token. Another site's must get no second try.
    if not reason.startswith(("CSRF token", "CSRF cookie")):
        return render(request, "403_csrf.html", status=403)
    if request.user.is_authenticated and _is_a_way_in(request):
        return redirect("home:front")  # sent twice, and the first time worked
    return offer(request, request.get_full_path(), request.POST, status=403)


def _is_a_way_in(request: HttpRequest) -> bool:
    assert request.resolver_match
    is_public = not getattr(request.resolver_match.func, "login_required", True)
    return is_public and "unsent" not in request.POST and any("password" in n for n in request.POST)
