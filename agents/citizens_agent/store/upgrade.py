"""Making the tables of a new store, and bringing those of an older one up to date in one transaction."""

from citizens_agent.store import flags, schema
from citizens_agent.store.database import WAIT, Database
from citizens_agent.support.problem import Problem


def prepare(db: Database, *, create: bool) -> None:
    with db.reading():
        version = _version(db)
    if version == schema.VERSION:
        return
    if not (version or create):
        raise Problem("no-store", file=db.name)
    with db.within(WAIT):
        if not version:
            db.make_room()
        with db.writing():
            version = _version(db)  # another process may have been first
            for step in (schema.TABLES, *schema.UPGRADES)[version:]:
                for statement in step.replace("SERIAL_KEY", db.serial_key).split(";\n"):
                    db.run(statement)
            if version == 1:
                flags.recount(db, "true")
                flags.note_dismissals(db)
            db.set("version", str(schema.VERSION))


def _version(db: Database) -> int:
    """It is 0 for a database with no tables."""
    if not (tables := db.tables()):
        return 0
    version = db.get("version") if {"meta", "tallies"} <= {*tables} else None
    if not version or not version.isdecimal():
        raise Problem("not-a-store", file=db.name)
    if int(version) > schema.VERSION:
        raise Problem("newer-version", file=db.name, version=version, newest=schema.VERSION)
    return int(version)
