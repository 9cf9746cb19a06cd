"""Which reasons for an unchecked claim need the owner, and what the owner can do about them."""

from enum import StrEnum


class Trouble(StrEnum):
    CHECK = "check"  # it stays broken until someone mends it
    REGISTRY = "registry"  # it may pass by itself
    PARAMETER = "parameter"  # the calls do not have the values that the check needs

    @property
    def advice(self) -> str:
        """The key of the sentence that says what to do."""
        return f"advice.{self}"


_CODES = {
    Trouble.CHECK: (
        *("query", "no-database", "raised", "nonsense", "too-large", "row-security", "html-404"),
        *("is-directory", "no-program", "exit", "no-server", "not-read-only", "not-here"),
        *("folder-read-only", "always-a-row"),
    ),
    Trouble.REGISTRY: ("slow", "locked", "unreachable", "error-answer"),
    Trouble.PARAMETER: (
        *("missing-argument", "bad-argument", "not-in-result", "outside", "uneven-lists", "too-many-items"),
        "not-served",
    ),
}
_BY_CODE = {code: trouble for trouble, codes in _CODES.items() for code in codes}


def trouble_of(reading: object) -> Trouble | None:
    """None for a reading that was made, and for a reason that is nobody's fault, such as a pending 202."""
    if not isinstance(reading, str):
        return None
    code, _, detail = reading.partition(":")
    if code != "status":
        return _BY_CODE.get(code)
    if detail == "202":
        return None
    return Trouble.REGISTRY if detail.startswith("5") or detail in ("408", "429") else Trouble.CHECK
