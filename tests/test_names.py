"""A class's name has one meaning in the whole package."""

import re
from collections import Counter
from pathlib import Path

import citizens_agent

PACKAGE = Path(citizens_agent.__file__).parent
MIRROR = PACKAGE / "route/schema.py"  # it gives the JSON shape of each class of the same name


def test_no_two_classes_share_a_name():
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py") if path != MIRROR)
    names = Counter(name for text in sources for name in re.findall(r"^class ([A-Z]\w*)", text, re.MULTILINE))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
