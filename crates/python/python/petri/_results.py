"""What Petri finds out. The fields are the keys of the command line's JSON, with numbers as int."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

Verdict = Literal["dies", "still", "oscillates", "travels", "escapes", "grows", "undecided"]

# The JSON has these as strings, always or when they are large.
INTEGER_KEYS = frozenset({"generation", "population", "period", "dx", "dy", "spaceships", "other_cells", "lifespan"})


class Bounds(NamedTuple):
    """A rectangle of cells. `x` and `y` are those of its top left cell."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What becomes of a pattern. A field that does not apply is None."""

    fate: Verdict
    generation: int
    """The first from which the verdict holds; if undecided, the last looked at."""
    population: int
    """In that generation."""
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    spaceships: int | None = None
    """How many escape."""
    apgcode: str | None = None
    halt: str | None = None
    """Why it is undecided."""
    growth: Literal["level", "linear", "faster"] | None = None
    """The trend of one that is undecided."""

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"


@dataclass(frozen=True, kw_only=True, repr=False)
class SoupFate(Fate):
    """What became of one soup of a search."""

    soup: str
    """Its name, which `Pattern` opens when given the same rule."""


@dataclass(frozen=True, slots=True)
class ObjectCount:
    """So many objects of one kind."""

    apgcode: str
    name: str | None
    """The library's, if it has one."""
    count: int
    soup: str | None = None
    """In a search, the first soup that leaves one."""


@dataclass(frozen=True, kw_only=True)
class Source:
    """A gun or puffer, without what it has emitted."""

    generation: int
    population: int
    objects: tuple[ObjectCount, ...]
    other_cells: int
    emits: tuple[ObjectCount, ...]
    """In each period."""
    period: int
    dx: int
    dy: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Census(Mapping[str, int]):
    """How many there are of each object, by apgcode and commonest first.

    Two are equal if their counts and their other cells are, and both or neither are undecided.
    """

    objects: tuple[ObjectCount, ...]
    fate: Verdict
    generation: int
    other_cells: int
    """The cells that are in no object."""
    halt: str | None = None
    """Why the fate is undecided."""
    census_halt: str | None = None
    """What cut the count short."""
    source: Source | None = None

    @cached_property
    def _counts(self) -> dict[str, int]:
        return {found.apgcode: found.count for found in self.objects}

    def __getitem__(self, apgcode: str) -> int:
        return self._counts[apgcode]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self.objects)

    def _outcome(self) -> tuple[frozenset[tuple[str, int]], int, bool]:
        return frozenset(self._counts.items()), self.other_cells, self.fate == "undecided"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Census):
            return self._outcome() == other._outcome()
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._outcome())

    def __repr__(self) -> str:
        others = f", other_cells={self.other_cells}" if self.other_cells else ""
        return f"Census({self._counts}{others}, fate={self.fate!r}, generation={self.generation})"


class Find(NamedTuple):
    """A soup that lasted."""

    soup: str
    lifespan: int


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What a search found. Soups are given by name, which `Pattern` opens when given the same rule."""

    soups: int
    objects: tuple[ObjectCount, ...]
    """Commonest first."""
    longest: tuple[Find, ...]
    """The ten longest-lived soups."""
    growing: tuple[str, ...]
    """The first hundred soups that grow for ever."""
    undecided: tuple[str, ...]
    """The first hundred whose fate was not found."""
    halts: Mapping[str, int] = field(hash=False)
    """How many were left undecided by each cause."""
    rows: tuple[SoupFate, ...] = field(repr=False)
    """One for each soup, if the search was asked for them."""


def parse(class_name: str, text: str) -> Fate | Census | Findings:
    """Reads the JSON of a result."""
    keys = _with_integers(json.loads(text))
    if class_name == "Fate":
        return Fate(**keys)
    keys["objects"] = _objects(keys["objects"])
    return _census(keys) if class_name == "Census" else _findings(keys)


def _census(keys: dict[str, Any]) -> Census:
    if "source" in keys:
        source = _with_integers(keys["source"])
        source["objects"] = _objects(source["objects"])
        source["emits"] = _objects(source["emits"])
        keys["source"] = Source(**source)
    return Census(**keys)


def _findings(keys: dict[str, Any]) -> Findings:
    return Findings(
        soups=keys["soups"],
        objects=keys["objects"],
        longest=tuple(Find(**_with_integers(find)) for find in keys["longest"]),
        growing=tuple(keys["growing"]),
        undecided=tuple(keys["undecided"]),
        halts=keys["halts"],
        rows=tuple(SoupFate(**_with_integers(row)) for row in keys["rows"]),
    )


def _objects(rows: list[dict[str, Any]]) -> tuple[ObjectCount, ...]:
    return tuple(ObjectCount(**row) for row in rows)


def _with_integers(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: int(value) if key in INTEGER_KEYS else value for key, value in keys.items()}
