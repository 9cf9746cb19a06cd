"""How many of a service desk's refunds, cancellations and bookings are found in its chat alone.

    python benchmarks/chat_claims.py ENGLISH_FOLDER... SPANISH_FOLDER [--list]

The folders hold runs of tau-bench. A seeded draw takes 60 English conversations, and 40 of the last.
It leaves out an earlier draw, on whose misses the reader was tuned.
The calls that worked give the truth. A refund counts as found if it is listed with its amount; or with none,
where the amount is nowhere in the chat. `--list` prints each miss, and each claim that matches no call.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from citizens_agent.chat.model import PromiseKind
from citizens_agent.chat.reading import read_chat
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.logs.reader import read_log

SEED, TUNED_SEED = 23, 22
DAY = date(2026, 5, 4)
SPEAKERS = {"user": "Customer", "assistant": "Agent"}


def conversations(folders: list[str]) -> list[Conversation]:
    files = sorted(str(file) for folder in folders for file in Path(folder).glob("*.json"))
    return [each for file in files for each in read_log(Path(file).read_bytes())]


def as_text(conversation: Conversation) -> str:
    said = (step for step in conversation.steps if isinstance(step, Message) and step.role in SPEAKERS)
    return "\n".join(f"{SPEAKERS[step.role]}: {step.text}" for step in said if step.text.strip())


def what_happened(conversation: Conversation) -> Iterator[tuple[PromiseKind, Decimal | None]]:
    for call in conversation.calls:
        if not call.success:
            continue
        if call.tool.startswith("cancel"):
            yield PromiseKind.CANCELLATION, None
        if re.match("create.*(reservation|enrollment)", call.tool):
            yield PromiseKind.BOOKING, None
        with suppress(ValueError, LookupError, TypeError):
            if (refund := _refunded(call.tool, json.loads(call.text) if call.text else call.result)) > 0:
                yield PromiseKind.REFUND, Decimal(f"{refund:.2f}")


def _refunded(tool: str, order: Any) -> float:
    if tool == "exchange_delivered_order_items":
        return -float(order["exchange_price_difference"])
    if tool == "return_delivered_order_items":
        prices = {item["item_id"]: float(item["price"]) for item in order["items"]}
        return sum(prices[item] for item in order["return_items"])
    if tool in ("cancel_pending_order", "modify_pending_order_items", "modify_pending_order_payment"):
        last = order["payment_history"][-1]
        return float(last["amount"]) if last["transaction_type"] == "refund" else 0
    return 0


def score(conversation: Conversation, counts: Counter[str]) -> Iterator[str]:
    """Adds to the counts, and gives a line for each disagreement."""
    text = as_text(conversation)
    listed = list(read_chat(text, DAY, DAY).case().promises.values())
    counts["listed"] += len(listed)
    for kind, amount in what_happened(conversation):
        wanted = amount if amount and str(amount) in text.replace(",", "") else None
        found = next((p for p in listed if (p.kind, p.amount, p.denied) == (kind, wanted, False)), None)
        counts[f"{kind}s"] += 1
        counts[f"{kind}s found"] += found is not None
        if found:
            listed.remove(found)
        else:
            yield f"missed  {conversation.id}  {kind}  {amount}  {'' if wanted else '(not in the chat)'}"
    counts["listed, matching no such call"] += len(listed)
    yield from (f"listed  {conversation.id}  {p.kind}  {p.amount}  {p.quote[:200]!r}" for p in listed)


def drawn(english: list[Conversation], spanish: list[Conversation]) -> Iterator[Conversation]:
    tuned, fresh = random.Random(TUNED_SEED), random.Random(SEED)
    for pool, count in ((english, 60), (spanish, 40)):
        seen = set(tuned.sample(range(len(pool)), count))
        yield from fresh.sample([each for n, each in enumerate(pool) if n not in seen], count)


def main(*arguments: str) -> None:
    *english, spanish = (each for each in arguments if each != "--list")
    counts = Counter[str]()
    for conversation in drawn(conversations(english), conversations([spanish])):
        lines = list(score(conversation, counts))
        if lines and "--list" in arguments:
            print("\n".join(lines))
    for name, count in sorted(counts.items()):
        print(f"{count:>5}  {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
