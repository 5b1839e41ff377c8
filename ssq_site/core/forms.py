"""The bases of the site's forms."""

import dataclasses
from typing import Any
from uuid import UUID, uuid4, uuid5

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Layout
from django import forms
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from django.template.loader import render_to_string

from .author_and_key import AuthorAndKey


def get_field_values(instance: Any) -> dict[str, Any]:
    """Return a dataclass's fields by name, without converting nested dataclasses.

    Unlike `vars`, this includes the defaults that msgspec leaves unset when it reads older data.
    """
    return {field.name: getattr(instance, field.name) for field in dataclasses.fields(instance)}


def row(*fields: Any) -> Any:
    """Fields side by side, wrapping on a narrow screen."""
    return Div(*fields, css_class="field-row")


class Fold(Div):  # type: ignore[misc]
    """Fields that are folded away until someone wants them."""

    template = "%s/layout/fold.html"

    def __init__(self, summary: str, *fields: Any, starts_open: bool = False) -> None:
        super().__init__(*fields)
        self.summary, self.starts_open = summary, starts_open

    @property
    def names(self) -> list[str]:
        return [pointer.name for pointer in self.get_field_names()]

    def is_open(self, form: forms.BaseForm) -> bool:
        # The cause of a whole form's error may be in here too.
        names = [NON_FIELD_ERRORS, *self.names]
        return self.starts_open or any(name in form.errors for name in names)

    def render(self, form: forms.BaseForm, context: Any, template_pack: str, **kwargs: Any) -> str:
        shown = {
            "summary": self.summary,
            "fields": self.get_rendered_fields(form, context, template_pack, **kwargs),
            "is_open": self.is_open(form),
        }
        return render_to_string(self.get_template_name(template_pack), shown)


class FoldUnlessFilled(Fold):
    """It hides nothing that has been set."""

    def is_open(self, form: forms.BaseForm) -> bool:
        fields = (form[name] for name in self.names)
        is_filled = any(f.value() and str(f.value()) != str(f.field.initial) for f in fields)
        return is_filled or super().is_open(form)


class FocusedIfWrong(forms.BoundField):
    """A form that comes back starts at its first slip, even without scripts."""

    def build_widget_attrs(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        attrs = super().build_widget_attrs(*args, **kwargs)
        return attrs | {"autofocus": True} if "aria-invalid" in attrs else attrs


class Crispy:
    """Renders a form's fields with `{% crispy form %}`. The page supplies the <form> itself."""

    bound_field_class: type[forms.BoundField] | None = FocusedIfWrong
    layout: tuple[Any, ...] = ()
    marks_optional = True
    sends_csrf = True  # off for a form inside another
    is_live = False  # whether htmx refreshes the error lines while someone types

    @property
    def helper(self) -> Any:
        helper = FormHelper()
        helper.form_tag = False
        helper.disable_csrf = not self.sends_csrf
        helper.include_media = False
        helper.render_hidden_fields = True
        if self.layout:
            helper.layout = Layout(*self.layout)
        return helper


class Form(Crispy, forms.Form):
    @property
    def problems(self) -> str:
        """Every error in one line, for a form that is not shown again."""
        return " ".join(
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        )

    def restate(self, name: str, value: object) -> None:
        """Change what a bound form will show in one field, keeping everything else."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix(name)] = value


class OnceForm(Form):
    """A form that may arrive twice, and must count once."""

    # What the page itself updates, so that a retry may differ in it.
    unkeyed: tuple[str, ...] = ("csrfmiddlewaretoken", "draft")

    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    @property
    def request_key(self) -> UUID:
        """The same for a repeat; different if the same page sends something else."""
        data = self.data.lists() if isinstance(self.data, QueryDict) else self.data.items()
        sent = sorted((name, value) for name, value in data if name not in self.unkeyed)
        return uuid5(self.cleaned_data["key"], repr(sent))

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "key"}

    def sender(self, user: AbstractBaseUser) -> AuthorAndKey:
        return AuthorAndKey(user.get_username(), self.request_key)
