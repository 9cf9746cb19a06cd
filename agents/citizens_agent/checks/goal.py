"""The values of a goal that are learnt during its case, such as the id of the ticket that it opened."""

from collections.abc import Container, Mapping
from typing import Any, TypeAlias

from citizens_agent.checks.facts import Effect, Promise
from citizens_agent.checks.sources.base import Values
from citizens_agent.checks.values import same, without_secrets

Lesson: TypeAlias = Mapping[str, Any]  # what one call taught: by parameter, a value or a list of them

_MOST_STANDING = 100


class Learnt:
    """The latest values count, unless a later call removed their record and an earlier one still stands."""

    def __init__(self) -> None:
        self._latest: dict[str, Any] = {}
        self._standing: list[Lesson] = []

    @property
    def values(self) -> dict[str, Any]:
        return self._latest | {name: value for lesson in self._standing for name, value in lesson.items()}

    def note_success(self, promise: Promise) -> None:
        if self._standing:
            for fact in promise.facts.values():
                if fact.effect is Effect.REMOVES and fact.values:
                    rest = (_without(lesson, fact.values) for lesson in self._standing)
                    self._standing = [lesson for lesson in rest if lesson]
        if promise.learnt:
            self._latest |= promise.learnt
            self._standing = [*self._standing[-_MOST_STANDING:], promise.learnt]

    def dump(self, private: Container[str]) -> list[Lesson]:
        """For another process of the case."""
        lessons = (self._latest, *self._standing)
        return [without_secrets(each, private) for each in lessons]

    def load(self, saved: list[Lesson]) -> None:
        self._latest |= saved[0]
        self._standing = saved[1:]


def _without(lesson: Lesson, removed: Values) -> Lesson:
    """Nothing if it is about the removed record; of a list, the other items."""
    if all(same(lesson.get(name), value) for name, value in removed.items()):
        return {}
    if len(lesson) == 1 and lesson.keys() == removed.keys():
        [(name, items)] = lesson.items()
        if isinstance(items, list):
            rest = [item for item in items if not same(item, removed[name])]
            return {name: rest} if rest else {}
    return lesson
