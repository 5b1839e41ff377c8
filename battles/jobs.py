"""What battles do in the background."""

from ssq_site.jobs.queue import handler

from .log import jobs, waiting
from .ticks import forecasts, move_tests

handler(waiting.TIME_OUT)(jobs.time_out)
handler(waiting.GO_ON)(jobs.go_on_without_the_gm)
handler(waiting.COMPUTER_MOVE)(jobs.computer_move)
handler(forecasts.JOB)(forecasts.play_batch)
handler(move_tests.JOB)(move_tests.play_batch)
