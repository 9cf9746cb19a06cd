"""What a reply asserts. Nothing here sees a call.

`passages.py` takes the prose out of a message, `sentences.py` cuts it into sentences and words, and
`clauses.py` cuts those into segments. `acts.py`, `runs.py`, `values.py` and `typed.py` each find one family
of assertions, and `reply.py` puts them together. `model.py` lets a language model do the same.
"""
