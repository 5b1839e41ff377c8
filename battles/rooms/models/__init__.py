from .cast import CastMember, Handout
from .party import HealthChange, Style
from .posts import Bookmark, Post
from .rooms import Room

__all__ = ["Bookmark", "CastMember", "Handout", "HealthChange", "Post", "Room", "Style"]
