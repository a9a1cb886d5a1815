"""Fates, censuses and searches."""

import pickle
from collections import Counter

import petri
from petri import Fate, Pattern


def test_a_fate_has_the_keys_that_apply() -> None:
    travels = Fate(fate="travels", generation=0, population=5, period=4, dx=1, dy=1, apgcode="xq4_153")
    assert Pattern("glider").fate() == travels
    assert Pattern("glider", generation=2**100).fate().generation == 2**100
    assert Pattern("acorn").fate(limit=1000).halt == "generation_limit"


def test_a_census_is_a_mapping_and_a_value() -> None:
    census = Pattern("genesis particle").census()
    assert (census["xs4_33"], census.objects[0].name, census.generation) == (8, "Block", 1103)
    assert Counter(census).total() == 25
    assert pickle.loads(pickle.dumps(census)) in {census}
    assert Pattern("diehard").census() == {}

    gun = Pattern("gosper glider gun").census().source
    assert gun is not None
    assert (gun.period, gun.population, gun.emits) == (30, 36, (petri.ObjectCount("xq4_153", "Glider", 1),))


def test_a_batch_gives_what_each_gives_alone_in_order() -> None:
    patterns = [petri.soup(12, 12, seed=seed, rule=["Life", "HighLife:T20,20"][seed % 3 // 2]) for seed in range(40)]
    petri.configure(threads=3)
    assert petri.fates(iter(patterns)) == [pattern.fate() for pattern in patterns]
    assert petri.censuses(patterns) == [pattern.census() for pattern in patterns]
    assert [fate.fate for fate in petri.fates(["block", "3o!"])] == ["still", "oscillates"]
    assert petri.fates([]) == []


def test_a_search_is_the_sum_of_its_soups() -> None:
    found = petri.search(60, seed=7, size=10, density=0.4, rows=True)
    soups = [Pattern(row.soup) for row in found.rows]
    assert [row.generation for row in found.rows] == [fate.generation for fate in petri.fates(soups)]
    assert found.longest[0].lifespan == max(row.generation for row in found.rows)
    total = sum(map(Counter, petri.censuses(soups)), Counter[str]())
    assert {row.apgcode: row.count for row in found.objects} == total
    assert pickle.loads(pickle.dumps(found)) == found
    assert petri.search(0).soups == 0


def test_a_census_that_could_not_be_taken_is_not_that_of_an_empty_dish() -> None:
    nothing = Pattern("diehard").census()
    assert nothing == Pattern().census() == {}
    assert len({nothing, Pattern("acorn").census(5)}) == 2
