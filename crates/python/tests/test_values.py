"""Patterns as values: comparing, hashing, pickling, moving and combining."""

import copy
import pickle
from collections.abc import Callable

import numpy
import pytest

import petri
from petri import Pattern

GLIDER = Pattern("glider")
RULES = ["Life", "B36/S23:T40,30", "B0/S2", "B2/S34H", "345/2/4", "LifeHistory", "WireWorld", "R2,C0,M1,S6..9,B7..8,NM"]


def test_equal_cells_are_one_value_however_they_were_reached() -> None:
    ways = [GLIDER.shift(100, 100), GLIDER.advance(400), GLIDER.shift(-7, 1).rotate(2).shift(-107, -99).rotate(2)]
    far_block = Pattern("block").shift(-(2**80), 5)
    ways.append((far_block | ways[0]) - far_block)
    assert len(set(ways)) == 1
    assert len({GLIDER, GLIDER.shift(1, 0), GLIDER.advance(), Pattern(GLIDER, "HighLife")}) == 4
    assert len({Pattern(), GLIDER - GLIDER, Pattern("diehard").advance(130)}) == 1
    assert not Pattern()


def test_soups_of_one_size_do_not_share_hashes() -> None:
    assert len({hash(petri.soup(8, 8, seed=seed)) for seed in range(500)}) == 500


def test_a_flashing_background_is_part_of_the_value() -> None:
    even = Pattern("glider", "B0/S2")
    odd = Pattern(even, generation=1)
    assert even != odd
    with pytest.raises(ValueError, match="backgrounds"):
        even | odd


@pytest.mark.parametrize("rule", RULES)
def test_every_family_steps_pickles_and_goes_through_text(rule: str) -> None:
    start = petri.soup(20, 12, seed=5, rule=rule)
    later = start.advance(7)
    assert later == start.advance(3).advance(4) != start
    for twin in [pickle.loads(pickle.dumps(later)), copy.deepcopy(later), Pattern(later.rle)]:
        assert (twin, hash(twin), twin.generation) == (later, hash(later), 7)
    assert list(start.populations(7)) == [start.advance(generation).population for generation in range(8)]


def test_integers_are_exact_at_any_size() -> None:
    assert GLIDER.advance(2**100) == GLIDER.shift(2**98, 2**98)
    assert GLIDER.advance(numpy.int32(8)) == GLIDER.shift(numpy.int8(2), numpy.uint64(2))
    gun = Pattern("gosper glider gun")
    far = gun.advance(30 * 2**70)
    assert (far.population, far.generation) == (36 + 5 * 2**70, 30 * 2**70)
    assert pickle.loads(pickle.dumps(far)) in {far}
    assert list(gun.populations(30 * 2**70, every=30 * 2**69)) == [36, 36 + 5 * 2**69, 36 + 5 * 2**70]


def test_turns_and_flips_agree_with_numpy_and_with_stepping() -> None:
    soup = petri.soup(9, 5, seed=1).shift(20, 3)
    cells = numpy.asarray(soup)
    assert numpy.array_equal(soup.flip_x(), cells[:, ::-1])
    assert numpy.array_equal(soup.flip_y(), cells[::-1])
    for turns in range(-4, 5):
        assert numpy.array_equal(soup.rotate(turns), numpy.rot90(cells, -turns))
        assert soup.rotate(turns).advance(5) == soup.advance(5).rotate(turns)


@pytest.mark.parametrize("side", [6, 7])
def test_a_grid_turns_onto_itself_and_a_torus_wraps(side: int) -> None:
    soup = petri.soup(side, side, seed=2, rule=f"Life:P{side},{side}")
    cells = soup.to_array(soup.grid)
    assert numpy.array_equal(soup.flip_x().to_array(soup.grid), cells[:, ::-1])
    assert numpy.array_equal(soup.rotate().to_array(soup.grid), numpy.rot90(cells, -1))
    on_torus = Pattern(soup, f"Life:T{side},{side}").shift(1000, -3)
    assert numpy.array_equal(on_torus.to_array(soup.grid), numpy.roll(cells, (-3, 1000), axis=(0, 1)))


def test_operators_are_those_of_sets() -> None:
    first = petri.soup(40, 40, seed=1)
    second = petri.soup(40, 40, seed=2).shift(3, 5)
    area = (-30, -30, 60, 60)
    a = first.to_array(area)
    b = second.to_array(area)
    assert numpy.array_equal((first | second).to_array(area), a | b)
    assert numpy.array_equal((first & second).to_array(area), a & b)
    assert numpy.array_equal((first ^ second).to_array(area), a ^ b)
    assert numpy.array_equal((first - second).to_array(area), a > b)


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: GLIDER.advance(-1), ValueError, "negative"),
        (lambda: GLIDER.advance(1.5), TypeError, "integer"),  # type: ignore[arg-type]
        (lambda: GLIDER.advance(2**200), OverflowError, "last generation"),
        (lambda: GLIDER.advance(2**125), OverflowError, "coordinate limit"),
        (lambda: GLIDER.shift(2**120, 0), OverflowError, "coordinate limit"),
        (lambda: GLIDER.shift(-(2**127), 0), OverflowError, "coordinate limit"),
        (lambda: Pattern(GLIDER, "Life:P9,9").shift(4, 0), ValueError, "past the edge"),
        (lambda: GLIDER | Pattern(GLIDER, "HighLife"), ValueError, "B3/S23 and B36/S23 differ"),
        (lambda: GLIDER.populations(9, every=0), ValueError, "at least 1"),
        (lambda: GLIDER.populations(2**60), MemoryError, "memory limit"),
        (lambda: petri.soup(0, 5), ValueError, "from 1 to"),
        (lambda: petri.soup(5, 5, density=30), ValueError, "from 0 to 1"),
        (lambda: petri.soup(65, 5, rule="Life:T64,64"), ValueError, "larger than the grid"),
        (lambda: petri.search(10**10), ValueError, "at most"),
        (lambda: petri.fates("glider"), TypeError, "list of patterns"),
        (lambda: petri.configure(memory=500), ValueError, "in bytes"),
    ],
)
def test_a_refusal_is_an_ordinary_exception(action: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        action()
