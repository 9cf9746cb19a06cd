"""Where a store is: the files of its folder, the default folder, and a URL without its password."""

import os
import re
from pathlib import Path

from citizens_agent.support.problem import Problem

FOLDER = ".citizens-agent"
DATABASE = "store.sqlite"
ROUTES = "routes"
JOURNALS = "journals"
HOOKS = "hooks"
URL_NOTE = "postgresql.txt"  # in a folder whose store is elsewhere: which one, without user or password
UNSAVED_STOP = "stopped"  # an empty file, which even a full disk has room for
LAST_STOPPED = "last-read-as-stopped"  # empty too
OLD_BUDGET = "budget.json"
OLD_BUDGET_READ = "budget.json.read"  # empty: the old budget has been taken in, and must not come back

_POSTGRESQL = re.compile(r"postgres(ql)?(\+\w+)?://", re.IGNORECASE)


def default_folder() -> Path:
    """`.citizens-agent` here if that exists, else the user's data folder."""
    return Path(FOLDER) if Path(FOLDER).is_dir() else _users_folder()


def other_default_folder() -> Path | None:
    """The user's data folder, if it holds a store that the folder here stands in front of."""
    return users if Path(FOLDER).is_dir() and ((users := _users_folder()) / DATABASE).exists() else None


def _users_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("citizens-agent", appauthor=False)


def named_folder(store: str | None) -> Path:
    if store == "":  # as from a shell variable that is not set
        raise Problem("option-value", name="--store")
    return default_folder() if store is None else Path(os.path.expanduser(store))  # noqa: PTH111 (never raises)


def is_url(store: str) -> bool:
    """Also a mistyped one, which must not be taken for a folder and printed with its password."""
    return bool(re.search(r"://|^[\w+]{2,}:.*@|\bpassword\s*=", store))


def postgresql_url(url: str) -> str:
    """The URL as libpq takes it."""
    if not (scheme := _POSTGRESQL.match(url)):
        raise Problem("not-a-store-url")
    return f"postgresql://{url[scheme.end() :]}"


def without_login(url: str) -> str:
    """A password may hold an unescaped @, / or ?, so this keeps only what no parser could take for one."""
    address = re.split(r"[?&]\w*password=", url.partition("://")[2])[0].rpartition("@")[2].partition("?")[0]
    if not re.fullmatch(r"([^:/]*|\[[\w:]+\])(:\d+)?(/[^:]*)?", address):
        address = "…"
    return f"postgresql://{address}"


def require_store(folder: Path) -> None:
    """A mistyped folder must not become an empty store that looks healthy."""
    if (database := folder / DATABASE).exists():
        if not database.stat().st_size and not (folder / OLD_BUDGET).exists():
            raise Problem("store-empty", file=str(database))
        return
    if (folder / URL_NOTE).exists():
        raise Problem("store-elsewhere", file=str(folder), url=noted_url(folder))
    if _is_released(folder):
        return
    if (folder / FOLDER).is_dir():
        raise Problem("store-inside", file=str(folder), inside=folder / FOLDER)
    raise Problem("no-store", file=str(folder))


def folder_of_route(path: Path) -> Path | None:
    """The watch's folder that holds this route, if one does."""
    folder = path.parent.parent
    in_use = (folder / DATABASE).exists() or (folder / URL_NOTE).exists() or _is_released(folder)
    return folder if path.parent.name == ROUTES and in_use else None


def _is_released(folder: Path) -> bool:
    return (folder / ROUTES).is_dir() and ((folder / OLD_BUDGET).exists() or (folder / JOURNALS).is_dir())


def noted_url(folder: Path) -> str:
    note = folder / URL_NOTE
    return note.read_text("utf-8", "replace").strip() if note.exists() else ""


def route_path(folder: Path, case_id: str) -> Path:
    return folder / ROUTES / f"{case_id}.json"


def leave_mark(path: Path) -> bool:
    """Make an empty file, and say whether that worked."""
    try:
        path.touch(0o600)
    except OSError:
        return False
    return True
