"""The helper stays thin, its imports run one way, and the lists of dependencies agree."""

import re
import tomllib
from graphlib import TopologicalSorter

import pytest

from tools import setup_cell
from tools.lesson import ROOT

FILES = sorted((ROOT / "ridge_helpers").rglob("*.py"))
MODULES = {".".join(file.relative_to(ROOT).with_suffix("").parts): file for file in FILES}


def imported(name):
    found = setup_cell.imports(MODULES[name].read_text(encoding="utf-8"), name.rpartition(".")[0])
    return MODULES.keys() & set(found)


def test_no_import_is_circular_or_reaches_upwards():
    TopologicalSorter({name: imported(name) for name in MODULES}).prepare()
    for name in MODULES:
        part, used = name.split(".")[1], {other.split(".")[1] for other in imported(name)}
        if part in ("core", "drawing", "table"):
            assert used <= {part}, name
        elif part not in ("figures", "__init__"):
            assert used.isdisjoint({"drawing", "figures", "table"}), name


def test_the_helper_stays_thin():
    files = [file for file in FILES if file.parent.name != "table"]
    assert sum(file.read_bytes().count(b"\n") for file in files) <= 2800


@pytest.mark.parametrize("name", ["requirements.txt", "environment.yml"])
def test_a_list_of_packages_has_every_dependency_and_nbval(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    nbval = [line for line in project["optional-dependencies"]["dev"] if "nbval" in line]
    listed = re.findall(r"[\w-]+>=[\d.]+", (ROOT / name).read_text(encoding="utf-8"))
    assert set(listed) - {"python>=3.11"} == {*project["dependencies"], *nbval}
