"""The values that a sentence can get wrong: amounts, counts, ids, addresses, paths, commits and dates.

Each module has `find(text)`, which gives its values with their places, and `same(a, b)`, which allows for
the ways in which one value is written. `kinds.py` puts them together. English and Spanish are both read.
"""
