"""A drawing for every fighter without a picture: one that we ship, or one made of parts."""

from .addresses import face_of, url_of
from .codes import any_code, code_of, is_code

__all__ = ["any_code", "code_of", "face_of", "is_code", "url_of"]
