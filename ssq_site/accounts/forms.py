from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict

from characters.rules.refusal import Refusal
from ssq_site.core.fields import LineField
from ssq_site.core.forms import Crispy, Form

from . import throttle
from .models import User

PASSWORD_HINT = "At least 8 characters, and not a common password."


class SignUpForm(Form):
    name = LineField(
        label="Your name",
        help_text="What the table calls you. Your Quester gets a name of its own.",
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        help_text=PASSWORD_HINT,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_password_again(self) -> None:
        if self.cleaned_data["password_again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class SignInForm(Crispy, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        try:
            with throttle.guess(self.request, self.cleaned_data["username"]):
                return super().clean()
        except Refusal as refusal:
            raise forms.ValidationError(
                f"{refusal} Or sign in on another device that you have used here before, "
                "or ask whoever runs this site for a reset link, which works at once."
            ) from None


class ResetForm(Crispy, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].help_text = ""
        self.fields["new_password2"].label = "New password again"


class PasswordForm(ResetForm, auth_forms.PasswordChangeForm):
    pass


class ConfirmForm(Form):
    """Asks for the password again, before something that cannot be taken back."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
