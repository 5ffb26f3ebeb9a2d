"""What each process counts as it works. A count is an addition in memory."""

from prometheus_client import Gauge, Histogram

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.3, 0.5, 1, 2.5, 5, 10)

_moves = Histogram(
    "mindsoccer_move_seconds", "From a move's arrival on a socket to its outcome.", ["outcome"], buckets=SECONDS
)
MOVES_PLAYED, MOVES_REFUSED = _moves.labels("played"), _moves.labels("refused")
DATABASE_WAITS = Histogram(
    "mindsoccer_database_wait_seconds", "How long sockets' work queues for a database thread.", buckets=SECONDS
)
SOCKETS = Gauge("mindsoccer_sockets", "Sockets open on this process.", ["kind"])
