"""What any member sends from a room."""

from django import forms

from characters.rules.abilities import Ability
from ssq_site.core.fields import LineField, TalkField, TextField
from ssq_site.core.forms import Form, OnceForm


class PostForm(OnceForm):
    unkeyed = (*OnceForm.unkeyed, "speaker")

    text = TextField(label="Your post")
    speaker = LineField(required=False)


class EditPostForm(Form):
    marks_optional = False

    text = TalkField(label="Its words", rows=5, required=False)


class SearchForm(Form):
    marks_optional = False

    search = LineField(label="Words or a name", required=False, widget=forms.SearchInput)


class RollForm(OnceForm):
    """The button's value is an ability, or "ability:specialty"."""

    roll = forms.CharField()

    def clean_roll(self) -> tuple[Ability, str]:
        ability, _, specialty = self.cleaned_data["roll"].partition(":")
        if ability not in list(Ability):
            raise forms.ValidationError("There is no such ability.")
        return Ability(ability), specialty
