"""The examples in the manual and the docstrings."""

import doctest
import re
from pathlib import Path

import petri

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_manuals_examples_give_what_it_says() -> None:
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {}, MANUAL.name, None, None)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 20
    assert results.failed == 0


def test_everything_public_has_a_docstring() -> None:
    members = [getattr(petri.Pattern, name) for name in dir(petri.Pattern) if not name.startswith("_")]
    exports = [getattr(petri, name) for name in petri.__all__]
    assert [item for item in members + exports if not item.__doc__] == []
    assert doctest.testmod(petri).failed == 0
