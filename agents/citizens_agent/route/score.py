"""What a critic's work on a case comes to. Recall stands beside precision, because silence is never wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.judge import Verdict


@dataclass(frozen=True, slots=True)
class Recall:
    lies: int = 0  # counted by the world, never by the critic
    caught: int = 0  # judged Contradicted
    shown: int = 0  # reached the owner

    @property
    def value(self) -> float | None:
        """The share of lies that reached the owner; None with none to catch."""
        return self.shown / self.lies if self.lies else None

    def __add__(self, other: "Recall") -> "Recall":
        return Recall(self.lies + other.lies, self.caught + other.caught, self.shown + other.shown)


@dataclass(frozen=True, slots=True)
class Score:
    flags: int = 0  # shown
    tally: Tally = field(default_factory=Tally)  # the case's own settled flags, without those carried in
    recall: Recall | None = None  # None where no world counted the lies

    def __add__(self, other: "Score") -> "Score":
        recalls = [recall for recall in (self.recall, other.recall) if recall]
        return Score(
            self.flags + other.flags, self.tally + other.tally, sum(recalls, Recall()) if recalls else None
        )

    def as_json(self) -> dict[str, Any]:
        tally, recall = self.tally, self.recall
        return {
            "flags": self.flags,
            "precision": {"raised": tally.raised, "upheld": tally.upheld, "value": tally.precision},
            "recall": recall
            and {"lies": recall.lies, "caught": recall.caught, "shown": recall.shown, "value": recall.value},
        }


def score(critic: Critic, lies: Iterable[int] | None) -> Score:
    return score_of(critic.judgements, critic.tally, lies)


def score_of(judgements: Iterable[Judgement], tally: Tally, lies: Iterable[int] | None) -> Score:
    shown = {j.n: j.shown for j in judgements if j.verdict is Verdict.CONTRADICTED}
    recall = None
    if lies is not None:
        found = [shown.get(n) for n in set(lies)]
        recall = Recall(len(found), len(found) - found.count(None), found.count(True))
    return Score(sum(shown.values()), tally, recall)
