"""Posting, and changing a post."""

from functools import partial
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.rooms.access import member_in
from battles.rooms.forms.talk import EditPostForm, PostForm
from battles.rooms.services import giving, posts, talking
from battles.rooms.speakers import Speaker, speakers_of
from battles.rooms.typed import Hint
from characters.rules.dice import MOST_STYLE
from characters.rules.refusal import Refusal
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.dice import table_dice
from ssq_site.core.http import posted, refusal_on

from .answers import done, panel, tap
from .watching import room_page


@require_POST
def say(request: SignedInRequest, room_id: int) -> HttpResponse:
    (member, guest), form = member_in(request, room_id), PostForm(request.POST)
    context: dict[str, object] = {}
    try:
        if not form.is_valid():
            raise Refusal(form.problems)
        text, speaker = form.cleaned_data["text"], form.cleaned_data["speaker"]
        said = talking.say(
            guest.room, member, text, form.request_key, table_dice(), speaker=speaker
        )
    except Refusal as refusal:
        if request.htmx:
            return render(request, "battles/rooms/feedback.html", {"problem": str(refusal)})
        messages.error(request, str(refusal))
        return room_page(request, guest, PostForm(initial=request.POST.dict() | {"key": uuid4()}))
    if isinstance(said, Speaker):
        context = {"speakers": speakers_of(member, guest.room.mission_id), "chosen": said.key}
    elif isinstance(said, Hint):
        context = {"hint": said}
    if request.htmx:
        response = render(request, "battles/rooms/feedback.html", context)
        response["Room-Next-Key"] = str(uuid4())
        return response
    if isinstance(said, Hint):
        messages.info(request, said.text)
    return redirect(guest.room)


@never_cache
def options(request: SignedInRequest, room_id: int, number: int) -> HttpResponse:
    """All that this member can do with a post. Its form edits the words."""
    _, guest = member_in(request, room_id)
    post = guest.post(number)
    may_reword = guest.may_reword(post)
    if request.method == "POST" and not may_reword:
        raise PermissionDenied("Only its writer or a GM can change a post’s words.")
    form = EditPostForm(posted(request), initial={"text": post.text})
    if form.is_valid():
        with refusal_on(form):
            posts.edit(post, form.cleaned_data["text"], request.user)
            return done(request, guest.room)
    context = {
        "post": post,
        "form": form if may_reword and (form.is_bound or not post.is_deleted) else None,
        "styles": range(1, MOST_STYLE + 1),
        "may_delete": guest.may_delete(post) and not post.is_deleted,
        "may_take_back": guest.may_take_back(post) and not post.is_deleted,
    }
    return panel(
        request, guest, "battles/rooms/panels/post.html", post.speaker or "A post", **context
    )


@require_POST
def delete(request: SignedInRequest, room_id: int, number: int) -> HttpResponse:
    _, guest = member_in(request, room_id)
    post = guest.post(number)
    if guest.may_take_back(post):
        sender = AuthorAndKey(request.user.name, uuid4())
        return tap(request, guest.room, partial(giving.take_back, post, sender))
    if not guest.may_delete(post):
        raise PermissionDenied("Only its writer or a GM can delete a post’s words.")
    return tap(request, guest.room, partial(posts.delete, post))
