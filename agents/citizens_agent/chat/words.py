"""Lists of words as patterns."""

import re


def words(pattern: str) -> re.Pattern[str]:
    """Finds any of these whole words, in text that is in lower case and has no accents."""
    return re.compile(rf"\b(?:{pattern})\b")
