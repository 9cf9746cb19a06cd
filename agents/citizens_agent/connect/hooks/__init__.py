"""Hooks for coding agents. Each event starts a new process, so each loads as little as it can.

run → calls → notes       Around a call: look at the disk or the repository, and note what is there.
    → turn → transcript   At the end of a turn: the reply's statements and the receipt's open points.
    → case → message      Only with something to record: the watch's recorder, and what the user is told.
"""
