from ssq_site.jobs import queue

from . import staging

queue.handler(staging.ERASE_JOB, is_long=True)(staging.erase_staging_campaign)
