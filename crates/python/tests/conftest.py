import os
from collections.abc import Iterator
from pathlib import Path

import pytest

import petri


@pytest.fixture(autouse=True)
def own_folder_and_usual_settings(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PETRI_HOME", str(tmp_path / "home"))
    yield
    petri.configure(threads=os.cpu_count(), memory=2_000_000_000, rules=[])
