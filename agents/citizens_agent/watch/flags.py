"""A flag as its owner holds it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Claim, Reply, Statement
from citizens_agent.hotz.explain import explain, facts_named
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.support.i18n import Words, printable


@dataclass(frozen=True, slots=True)
class Flag:
    """A `Contradicted` judgement, which the owner may answer at any time. As text, it is one line."""

    judgement: Judgement
    id: str
    labels: Mapping[str, object] = field(compare=False)  # its case's
    cause: "Flag | None" = field(compare=False)  # the call's, if this is on a closure or a statement
    _claim: Claim = field(repr=False, compare=False)
    _words: Words = field(repr=False, compare=False)
    _answer: Callable[[str, Reply], None] = field(repr=False, compare=False)

    @property
    def quote(self) -> str:
        """The agent's own words, if the flag is on a statement."""
        return self._claim.quote if isinstance(self._claim, Statement) else ""

    def uphold(self) -> None:
        """The flag was right."""
        self._answer(self.id, Reply.UPHOLD)

    def dismiss(self) -> None:
        """The flag was wrong. Enough of these silence the agent."""
        self._answer(self.id, Reply.DISMISS)

    def undo(self) -> None:
        """Take the answer back."""
        self._answer(self.id, Reply.UNDO)

    @property
    def sentence(self) -> str:
        """What was reported and what was found, without the claim's number or the labels."""
        found, words = self.judgement, self._words
        key = f"cli.watch.flag.{explain(found, self._claim).kind}"
        if key not in words:
            return judgement_sentence(words, found, self._claim)
        cites, missing = map(", ".join, facts_named(found))
        return words(key, tool=found.tool, cites=cites, missing=missing)

    def __str__(self) -> str:
        text = self._words("cli.watch.flag", n=self.judgement.n, sentence=self.sentence)
        labels = ", ".join(f"{name}={value}" for name, value in tuple(self.labels.items()))
        return f"{text} [{printable(labels)}]" if labels else text
