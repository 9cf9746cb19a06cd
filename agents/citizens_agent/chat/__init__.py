"""The citizen's own case: what an office said in a chat, against the citizen's own records.

`transcript.py` finds who spoke and when, `promises.py` what the office said that it did or would do, and
`due.py` by when. `records/` reads the citizen's files, and `money_proof.py` and `mail_proof.py` look in them
for each promise. `case.py` turns all that into events for the critic, which gives the verdicts.
"""
