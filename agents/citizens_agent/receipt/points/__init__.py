"""One file for each kind of open point. They are listed with the gravest first."""

from citizens_agent.receipt.points import (
    failed,
    narrowed,
    red,
    stale,
    uncommitted,
    unfinished,
    unpushed,
    weakened,
)

FINDERS = tuple(
    kind.find for kind in (red, weakened, narrowed, stale, failed, uncommitted, unpushed, unfinished)
)
