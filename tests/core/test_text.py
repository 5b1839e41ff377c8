"""The gate that all stored text passes."""

import unicodedata
from importlib import import_module

import pytest
from django import forms
from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from characters.rules import Refusal
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import ExpField, LineField, TextField
from ssq_site.core.text import storable
from ssq_site.transfer import verify
from tests.battles.ticks.table import Table

NOT_STORED_AS_TYPED = {
    "SignInForm.username",
    "RollForm.roll",
    "SearchForm.q",
    "LabForm.name",
    "ImportForm.text",  # the sheet's reader takes it through the gate
}


@pytest.mark.parametrize(("text", "code"), [("a\0b", "U\\+0000"), ("a\ud83db", "U\\+D83D")])
def test_a_broken_character_is_refused_and_named(text, code):
    with pytest.raises(Refusal, match=code):
        storable(text)
    with pytest.raises(forms.ValidationError, match=code):
        TextField().clean(text)


def test_a_limit_counts_the_text_as_it_is_stored():
    assert storable(unicodedata.normalize("NFD", "é\r\n" * 5), 10) == "é\n" * 5
    with pytest.raises(Refusal, match="Keep this to 10 characters: it has 12"):
        storable("क़" * 6, 10)  # composing makes this letter two


def test_every_text_field_on_the_site_uses_the_gate():
    def descendants(form):
        for each in form.__subclasses__():
            yield from (each, *descendants(each))

    import_module(settings.ROOT_URLCONF)
    ungated = {
        f"{form.__name__}.{name}"
        for form in descendants(forms.Form)
        if not form.__module__.startswith(("django.", "tests."))
        for name, field in form.declared_fields.items()
        if isinstance(field, forms.CharField) and not isinstance(field, LineField | ExpField)
        if not isinstance(field.widget, forms.PasswordInput | forms.HiddenInput)
    }
    assert ungated == NOT_STORED_AS_TYPED


def test_a_form_in_another_encoding_is_refused(cast):
    table = Table(cast)
    sent = encode_multipart(BOUNDARY, {"text": "+2AA-", "key": "0" * 32})
    url = reverse("battles:say", args=[table.battle.pk])
    response = cast.owner.client.generic("POST", url, sent, f"{MULTIPART_CONTENT}; charset=utf-7")
    assert (response.status_code, table.battle.entries.count()) == (400, table.battle.version)


def test_verify_names_broken_text_that_got_in_some_other_way(cast, settings):
    if "postgres" in settings.DATABASES["default"]["ENGINE"]:
        pytest.skip("PostgreSQL cannot hold it")
    Campaign.objects.update(pitch="a\0b")
    (fault,) = verify.faults()
    assert "Its pitch is not text" in fault
