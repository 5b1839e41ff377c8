"""The forms that every game's live page has."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from battles.log.waiting import TIMERS
from battles.rooms.speakers import require_no_whisper
from characters.rules import limits
from characters.rules.refusal import Refusal
from ssq_site.core.fields import LineField
from ssq_site.core.forms import OnceForm

from .onlookers import Onlooker


def hidden_number(**kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1, **kwargs)


class Numbers(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> tuple[int, ...]:
        return tuple(hidden_number().clean(item) for item in value or ())


class CommandForm(OnceForm):
    """Reads one command. By default, each field is the command's argument of that name."""

    makes: ClassVar[Callable[..., Any]]
    is_for_gm: ClassVar[bool] = False
    marks_optional = False

    epoch = hidden_number(required=False)

    def __init__(self, onlooker: Onlooker, data: QueryDict | None = None, **initial: Any) -> None:
        # One dialog holds many forms, so their ids must differ.
        super().__init__(data, initial=initial, auto_id=f"{type(self).__name__}-%s")
        self.onlooker = onlooker
        self.prepare()

    def prepare(self) -> None:
        """Fill in choices that depend on the battle."""

    def clean_words(self) -> str:
        """Validate `words`, the description that everyone reads, in a form that has that field."""
        words: str = self.cleaned_data["words"]
        try:
            require_no_whisper(self.onlooker.battle.campaign_id, words)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return words

    def offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "epoch"}

    def command(self) -> Any:
        return type(self).makes(**self.arguments())


class ChatForm(OnceForm):
    unkeyed = (*OnceForm.unkeyed, "state_version", "speaker")
    layout = ("text",)

    text = LineField(
        label="Say or roll something, or describe your next action",
        max_length=limits.TEXT,
        widget=forms.TextInput(
            {
                "placeholder": "Chat, or describe",
                "data-typing": True,
                "autocomplete": "off",
                "enterkeyhint": "send",
            }
        ),
    )
    speaker = LineField(required=False)  # the page draws its choices
    # What the typist was looking at, since a typed command names no turn.
    state_version = hidden_number(required=False)


class RedoForm(OnceForm):
    number = hidden_number()


class UndoForm(RedoForm):
    epoch = hidden_number(required=False)


class PauseForm(OnceForm):
    is_paused = forms.BooleanField(required=False)


class ComputerForm(OnceForm):
    fighters = Numbers()
    is_computer = forms.BooleanField(required=False)
    may_spend = forms.BooleanField(required=False)


class OddsForm(OnceForm):
    shows_odds = forms.BooleanField(required=False)


class TimerForm(OnceForm):
    seconds = forms.TypedChoiceField(
        label="Turn timer",
        choices=list(TIMERS.items()),
        coerce=int,
        help_text="When it runs out, a player’s turn is Idle and a defense is the best on offer.",
    )


class RenameForm(OnceForm):
    name = LineField(help_text="Players see this.")


class DeleteForm(OnceForm):
    seen = forms.CharField(widget=forms.HiddenInput)  # the stamp of what the page said would happen
