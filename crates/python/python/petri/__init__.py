"""The Game of Life and other cellular automata: fast stepping, fates, censuses and soup searches.

>>> import petri
>>> petri.Pattern("genesis particle").advance(1103).population
116
"""

import os

from petri import _native
from petri._native import Pattern, __version__, censuses, configure, fates, library, search, soup
from petri._results import Bounds, Census, Fate, Find, Findings, ObjectCount, SoupFate, Source

__all__ = [
    "Bounds",
    "Census",
    "Fate",
    "Find",
    "Findings",
    "ObjectCount",
    "Pattern",
    "SoupFate",
    "Source",
    "__version__",
    "censuses",
    "configure",
    "fates",
    "library",
    "search",
    "soup",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)
