"""What lasts between runs and is shared between processes: the owner's record, flags, cases and messages.

    a call → journal (a file of this process) → database (SQLite or PostgreSQL) → route (a file of the case)

A call only appends to the journal, so it never waits for a database or for another process. `Store.sync`
moves the journal into the database, and `Store.recover` does so for a process that died. Each step can be
done twice and count once. Opening and joining import only the standard library, for the sake of hooks.
"""

from citizens_agent.store.flags import StoredFlag
from citizens_agent.store.location import default_folder, is_url
from citizens_agent.store.routes import ending, tools_called
from citizens_agent.store.store import Store
from citizens_agent.store.stored_case import StoredCase

__all__ = ["Store", "StoredCase", "StoredFlag", "default_folder", "ending", "is_url", "tools_called"]
