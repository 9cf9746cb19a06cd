"""What a turn really did, from its calls alone, and its open points: the facts that leave it unfinished.

A `ReceiptBook` is fed a conversation's calls, and gives a `Receipt` at the end of each turn. Each file in
`points/` finds one kind of open point. Nothing here reads a reply: what the reply and the request say comes
in as a `TurnEnding`, and what a live repository says as a `RepositoryState`.
"""
