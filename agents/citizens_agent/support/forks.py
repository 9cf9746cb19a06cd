"""What must be done around a fork, on the systems that have one."""

import os
from collections.abc import Callable


def at_fork(**when: Callable[[], object]) -> None:
    """It takes `before`, `after_in_parent` and `after_in_child`, as `os.register_at_fork` does.

    A child has none of its parent's threads, and any lock may have been held by one of them.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(**when)
