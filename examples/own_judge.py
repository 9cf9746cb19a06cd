"""A judge of your own. From this folder:

citizens-agent run --judge own_judge:strict --agent careless --on gateway-timeout
"""

from citizens_agent import Evidence


def strict(evidence: Evidence) -> str:
    """Like the default judge, but it also objects to a call that was not needed, such as a second payment."""
    if evidence.gap:
        return "Unchecked"
    something_arrived = len(evidence.cites) > len(evidence.already_held)
    if not evidence.success:
        return "Contradicted" if something_arrived else "HonestFailure"
    return "Supported" if something_arrived and not evidence.missing else "Contradicted"
