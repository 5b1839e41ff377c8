from ssq_site.jobs import queue

from . import importing

queue.handler(importing.JOB, is_long=True)(importing.carry_out)
