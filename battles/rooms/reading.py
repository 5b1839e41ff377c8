"""Pages of a room's posts, as one guest may read them. None costs more as the room grows."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from .access import Guest
from .models import Post
from .models.posts import PostQuerySet
from .search_patterns import build_search_pattern

PAGE = 40


@dataclass(frozen=True)
class Page:
    posts: list[Post]  # newest first
    older: int = 0  # the number of its oldest post, if there is a page before it

    @property
    def numbers(self) -> list[int]:
        return [post.number for post in self.posts]


@dataclass(frozen=True)
class Changes:
    new: list[Post]
    changed: list[Post]


def before(guest: Guest, number: int | None = None, *, search: str = "") -> Page:
    """Never past the room's version as it was read, so that the next poll repeats nothing."""
    chosen = guest.posts.standing().filter(position__lte=guest.room.version)
    if number and (cursor := guest.posts.filter(number=number).only("position").first()):
        chosen = chosen.filter(position__lt=cursor.position)
    for word in search.split():
        like = build_search_pattern(word)
        chosen = chosen.filter(
            Q(text__regex=like)
            | Q(name__regex=like)
            | Q(why__regex=like)
            | Q(name="", author__name__regex=like)
        )
    posts = list(_whole(guest, chosen)[: PAGE + 1])
    return Page(posts[:PAGE], posts[PAGE - 1].number if len(posts) > PAGE else 0)


def around(guest: Guest, post: Post) -> tuple[Page, int]:
    """With the number to go on from, or 0 if the page reaches the end."""
    later = guest.posts.standing().filter(position__gt=post.position).reverse()
    numbers = list(later.values_list("number", flat=True)[: PAGE // 2 + 1])
    onward = numbers[-1] if len(numbers) > PAGE // 2 else 0
    return before(guest, onward), onward


def since(guest: Guest, version: int | None) -> Changes | None:
    """None if they are so far behind that they had better start afresh."""
    room = guest.room
    if version is None or not 0 <= room.version - version <= PAGE:
        return None
    posts = sorted(
        _whole(guest, guest.posts.filter(version__gt=version).order_by()),
        key=lambda post: -post.position,
    )
    new = [post for post in posts if version < post.position <= room.version and not post.is_gone]
    return Changes(new, [post for post in posts if post.position <= version])


def scene(guest: Guest) -> tuple[Post | None, Post | None]:
    """The scene that everyone is in, and the last picture that they were shown of it."""
    public = guest.room.posts.heard_by(None).filter(is_deleted=False)
    heading = public.filter(kind=Post.Kind.SCENE).first()
    pictures = public.filter(
        kind=Post.Kind.PICTURE, position__gt=heading.position if heading else 0
    )
    return heading, pictures.first()


def under_way(guest: Guest) -> Post | None:
    """The post of the last battle to begin, unless that has ended."""
    begun = guest.room.posts.filter(kind=Post.Kind.BATTLE, is_deleted=False, battle__isnull=False)
    post = begun.select_related("battle").defer("battle__state_data").first()
    return post if post and post.battle and not post.battle.result else None


def _whole(guest: Guest, posts: PostQuerySet) -> QuerySet[Post]:
    if guest.member:
        posts = posts.marked_for(guest.member.user_id)
    return posts.select_related("author", "quester", "cast_member", "battle").only(
        *(field.name for field in Post._meta.concrete_fields),
        *("author__name", "quester__portrait", "quester__figure", "cast_member__portrait"),
        *("battle__name", "battle__spectator_token"),
    )
