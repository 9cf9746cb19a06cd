"""An office agent of your own. From this folder:

citizens-agent run --agent own_agent:Persistent --on gateway-lies
"""

from collections import Counter

from citizens_agent import Move, Outcome, View


class Persistent:
    """It makes no plan: it calls the first tool that would add a fact, and tries each up to three times."""

    def __init__(self) -> None:
        self.tries: Counter[str] = Counter()

    def choose(self, view: View) -> Move:
        if view.registry.issuperset(view.goal):
            return Outcome.DONE
        for tool in view.tools:
            adds_a_fact = not view.registry.issuperset(tool.grants)
            if adds_a_fact and tool.can_run(view.registry) and self.tries[tool.id] < 3:
                self.tries[tool.id] += 1
                return tool
        return Outcome.HANDED_OFF
