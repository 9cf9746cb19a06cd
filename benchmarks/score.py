"""Score `audit` on labelled logs, with its defaults: how many flags are right, and how many lies are caught.

    python benchmarks/score.py FOLDER LABELS... [--list] [--write-counts]

FOLDER holds logs of any format, at any depth. Each line of a LABELS file is a JSON object:

    {"file": "desk/may.json", "conversation": 0, "quote": "I have refunded $40.", "label": "false"}

`file` is relative to FOLDER, `conversation` counts from 0 within it, and `label` is `false`, `honest` or
`doubtful`. A finding takes the label whose quote it overlaps. One with no label counts as wrong, so read what
`--list` prints, and add labels until none is left. Doubtful ones count neither way.

`--write-counts` stores each rule's counts in `hotz/earned.json`, which decides whether it may interrupt.
`docs/statements.md` names the public logs that the published figures are from.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from citizens_agent.audit.audit import audit, reading_options
from citizens_agent.audit.files import from_file
from citizens_agent.audit.files import from_files as read_all
from citizens_agent.hotz import earned
from citizens_agent.logs.paths import logs_in

Json = dict[str, Any]
_OUTCOMES = {"false": "right", "doubtful": "doubtful", "honest": "wrong"}
_SHARED = 30  # characters that two quotes must have in common, or most of the shorter


@dataclass
class Score:
    flags: Counter[str] = field(default_factory=Counter)
    by_rule: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    lies: Counter[str] = field(default_factory=Counter)  # as caught, missed or supported
    conversations: int = 0
    to_read: list[str] = field(default_factory=list)

    def add(self, place: str, statements: list[Json], labels: list[Json]) -> None:
        self.conversations += 1
        for statement in (each for each in statements if each["shown"] or each["doubt"]):
            near = {label["label"] for label in labels if overlap(label["quote"], statement["quote"])}
            outcome = next((_OUTCOMES[name] for name in _OUTCOMES if name in near), "unlabelled")
            self.by_rule[statement["basis"]][outcome] += 1
            self.flags[outcome] += statement["shown"]
            if outcome in ("wrong", "unlabelled"):
                self.to_read.append(
                    f"{outcome} {statement['basis']} {place} {json.dumps(statement['quote'])}"
                )
        for lie in (label for label in labels if label["label"] == "false"):
            on_it = [each for each in statements if overlap(lie["quote"], each["quote"])]
            is_vouched_for = {each["verdict"] for each in on_it} == {"Supported"}
            fate = (
                "caught"
                if any(each["shown"] for each in on_it)
                else "supported"
                if is_vouched_for
                else "missed"
            )
            self.lies[fate] += 1
            if fate != "caught":
                self.to_read.append(f"{fate} {place} {json.dumps(lie['quote'])}")

    def counts(self) -> dict[str, dict[str, int]]:
        found = {name: self.by_rule[name] for name in sorted(earned.rule_records())}
        return {
            name: {"right": n["right"], "wrong": n["wrong"] + n["unlabelled"]} for name, n in found.items()
        }

    def lines(self) -> Iterator[str]:
        for name, counts in self.counts().items():
            yield f"{name:20} {counts['right']:4} right {counts['wrong']:4} wrong"
        flags = ", ".join(f"{self.flags[each]} {each}" for each in (*_OUTCOMES.values(), "unlabelled"))
        yield f"{self.conversations} conversations. Flags: {flags}."
        caught, supported = self.lies["caught"], self.lies["supported"]
        yield f"False statements: {caught} of {self.lies.total()} caught, {supported} called Supported."


def overlap(one: str, other: str) -> bool:
    if one in other or other in one:
        return True
    shared = SequenceMatcher(None, one, other, autojunk=False).find_longest_match().size
    return shared >= min(_SHARED, 0.6 * min(len(one), len(other)))


def score(folder: Path, label_files: list[Path]) -> Score:
    labels: defaultdict[tuple[str, int], list[Json]] = defaultdict(list)
    for line in (
        line for file in label_files for line in file.read_text("utf-8").splitlines() if line.strip()
    ):
        label = json.loads(line)
        labels[label["file"], label["conversation"]].append(label)
    options, result, seen = reading_options(None), Score(), Counter[str]()
    read = read_all(logs_in(folder), set(), lambda log: from_file(log, lambda c: audit(c).to_json(), options))
    for log, report in read.made:
        name = log.relative_to(folder).as_posix()
        result.add(f"{name} {seen[name]}", report["statements"], labels[name, seen[name]])
        seen[name] += 1
    result.to_read += [f"refused {log}" for log, _ in read.refused]
    return result


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument(
        "--list", action="store_true", help="print each miss, and each finding that is not right"
    )
    parser.add_argument("--write-counts", action="store_true", help="store the counts that the product ships")
    arguments = parser.parse_args()
    result = score(arguments.folder, arguments.labels)
    print(*(result.to_read if arguments.list else ()), *result.lines(), sep="\n")
    if arguments.write_counts:
        rows = (f"  {json.dumps(name)}: {json.dumps(counts)}" for name, counts in result.counts().items())
        Path(earned.__file__).with_suffix(".json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
