"""numpy's functions, written in terms of the graph's primitives.

Each module has a `FUNCTIONS` table. A recorder's parameters have numpy's names and order, and leave
out what it cannot follow, so that `functions.py` can refuse those by the signature alone.
"""
