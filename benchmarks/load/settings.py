"""The site's own settings, with a bare view to compare a poll against, and no limit on looks."""

from ssq_site.settings import *  # noqa: F403
from ssq_site.settings import MIDDLEWARE

MIDDLEWARE = ["benchmarks.load.bare.middleware", *MIDDLEWARE, "benchmarks.load.unlimited.lift"]
