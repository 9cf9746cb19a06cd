"""What an agent told its user that it did, held against what its calls show.

The two sides are read apart. `read/` turns a reply into typed assertions and never sees a call, and
`record.py` keeps the typed actions of the calls and never sees a reply. A `Comparison` sets one assertion
beside the record, and `rules/` are tried on it in a fixed order. The first rule that has something to say
decides, and nothing overrules it afterwards.

A rule may back a statement only if the record shows the act and each of its details. It may contradict one
only if the record shows otherwise, or is whole and holds nothing that could have done it. All else is
`Unchecked`, with the reason. A rule that has been wrong too often on real traffic only raises a doubt.

What comes out is a `Finding`. The verdict is the critic's, which also hears from the registry.
"""
