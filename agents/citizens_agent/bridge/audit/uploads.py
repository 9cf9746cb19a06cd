"""The reader's files, laid out in folders as they were on the reader's disk."""

import os
from pathlib import Path

from citizens_agent.bridge.audit import views
from citizens_agent.support.files import os_problem


def place(uploads: list[views.Upload], folder: Path, *, skip: int = 0) -> dict[Path, str]:
    """Move them into `folder`, less the first `skip` folders of each name. Gives the names, by new path."""
    folder.mkdir(parents=True, exist_ok=True)
    placed: dict[Path, str] = {}
    for number, upload in enumerate(uploads):
        parts = [part for part in upload["name"].split("/") if part not in ("", ".", "..")][skip:]
        path = folder.joinpath(*parts)
        if path.exists():  # two files of one name, from two folders
            path = folder.joinpath(f"copy {number}", *parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            Path(upload["at"]).replace(path)
            if changed := upload.get("changed"):
                os.utime(path, (changed, changed))
        except OSError as error:
            raise os_problem(error, upload["name"], "cannot-read") from None
        placed[path] = upload["name"]
    return placed
