from .calls import Attempt, CalledTest
from .journal import Comment, Recap
from .missions import Loot, Mission
from .scenes import Part, Scene

__all__ = ["Attempt", "CalledTest", "Comment", "Loot", "Mission", "Part", "Recap", "Scene"]
