"""What a pattern can be made from, and saved as."""

import pickle
from pathlib import Path

import pytest

import petri
from petri import Pattern

SPREAD = "@RULE Spread\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"


def test_every_library_name_opens() -> None:
    names = petri.library()
    assert len(names) > 100
    assert [Pattern(name).name for name in names] == names
    assert petri.library("glider")[0] == "Glider"


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells", "a.lif", "a.petri", "a.mc.gz"])
def test_every_format_is_read_back_by_name_path_and_content(name: str) -> None:
    pulsar = Pattern("pulsar")
    pulsar.save(name)
    assert Pattern(name) == Pattern(Path(name)) == Pattern(Path(name).read_bytes()) == pulsar
    assert Pattern(name).name == "Pulsar"


def test_codes_and_soups_open_as_on_the_command_line() -> None:
    assert Pattern("xq4_153") == Pattern("OOO\n..O\n.O")
    assert Pattern("xq1_3_033_03", "345/2/4").states == {1: 2, 2: 2, 3: 2}
    assert Pattern("soup:7") == petri.soup(16, 16, seed=7)
    assert Pattern("soup:7:33:D4:0.3:B36/S23") == petri.soup(33, 33, 0.3, seed=7, symmetry="D4", rule="HighLife")


def test_a_rule_file_is_found_in_a_given_folder_and_travels_in_a_pickle() -> None:
    Path("Spread.rule").write_text(SPREAD)
    with pytest.raises(ValueError, match=r"Spread\.rule was not found"):
        Pattern("o!", "Spread")
    petri.configure(rules=["."])
    pickled = pickle.dumps(Pattern("o!", "Spread"))
    petri.configure(rules=[])
    assert pickle.loads(pickled).advance().population == 5


def test_what_is_dropped_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="keeps no generation"):
        Pattern("block").advance().save("a.cells")
    with pytest.warns(UserWarning, match="no state for 1 cell"):
        assert Pattern(Pattern([[1, 2]], "/2/3"), "Life").population == 1


def test_errors_have_petris_messages() -> None:
    with pytest.raises(ValueError, match="Did you mean “Glider”"):
        Pattern("glidder")
    with pytest.raises(ValueError, match="line 2: unexpected"):
        Pattern("x = 1, y = 1\no?!")
    with pytest.raises(FileNotFoundError, match=r"missing\.rle"):
        Pattern("missing.rle")
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        Pattern("block").save("nowhere/a.rle")
    with pytest.raises(ValueError, match="use RLE"):
        Pattern("block", "HighLife").save("a.cells")
    with pytest.raises(TypeError, match="not int"):
        Pattern(5)
    assert list(Path().iterdir()) == []


def test_any_pattern_draws_itself() -> None:
    glider = Pattern("glider")
    pictures = {pattern._repr_png_() for pattern in [Pattern(), glider, glider | glider.shift(2**100, 0)]}
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 3
    glider.save("a.gif")
    assert Path("a.gif").read_bytes().startswith(b"GIF")


def test_a_file_that_holds_more_than_a_pattern_is_not_saved_over(tmp_path: Path) -> None:
    document = tmp_path / "edited.petri"
    stored = (Path(__file__).parents[2] / "workbench/tests/documents/version-3.petri").read_bytes()
    document.write_bytes(stored)
    later = Pattern(document).advance(1)
    with pytest.raises(ValueError, match="holds more"):
        later.save(document)
    assert document.read_bytes() == stored

    later.save(tmp_path / "plain.petri")
    Pattern(tmp_path / "plain.petri").advance(1).save(tmp_path / "plain.petri")
    assert Pattern(tmp_path / "plain.petri").generation == 2
