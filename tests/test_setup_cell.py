"""The set-up cell, beside every kind of helper that a learner may have."""

import subprocess
import sys

import nbformat
import pytest
from course import every_lesson, folder_of, notebook_of

import ridge_helpers as rh
from tools import setup_cell

# Run in a fresh Python, this hides the checkout, as if the project had never been installed.
UNINSTALL = (
    "import sys; sys.meta_path = [f for f in sys.meta_path if 'editables' not in f.__module__]"
)
WHERE = "import ridge_helpers as rh; print(rh.__version__, 'ridge-lessons-' in rh.__file__)"


def cell(number):
    return nbformat.read(notebook_of(folder_of(number)), 4).cells[1].source


def python(folder, *cells):
    code = "\n".join(cells)
    done = subprocess.run([sys.executable], input=code, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.strip()


@every_lesson
def test_only_the_lesson_that_reads_a_table_carries_over_55_kb(folder):
    source = cell(int(folder.name[:2]))
    reads = any("table/" in name for name in setup_cell.unpacked(source)[1])
    assert reads == (len(source.encode()) > 55_000) == (folder == folder_of(10))


def test_lessons_share_a_kernel_with_no_helper_installed(tmp_path):
    said = python(
        tmp_path,
        *(UNINSTALL, cell(1), "import ridge_helpers as first, ridge_checks_01"),
        *(cell(7), "import ridge_checks_07; from ridge_helpers.figures import paths"),
        *(cell(10), "first.read_table(first.data.HITTERS, 'Salary')", WHERE),
    )
    assert said.endswith(f"{rh.__version__} True")


def test_a_lesson_without_the_table_reader_says_which_has_it(tmp_path):
    attempt = "import ridge_helpers as rh\ntry: rh.read_table\nexcept ImportError as e: print(e)"
    assert "lesson 10" in python(tmp_path, UNINSTALL, cell(1), attempt)


def test_an_installed_helper_of_the_same_version_is_used(tmp_path):
    assert python(tmp_path, cell(1), WHERE) == f"{rh.__version__} False"


@pytest.mark.parametrize(
    ("other", "before"),
    [
        ('__version__ = "9.9"', ""),
        ('__version__ = "0.1.0"', "import ridge_helpers"),
        ("raise RuntimeError", ""),
    ],
)
def test_any_other_helper_gives_way_to_the_lessons_own(other, before, tmp_path):
    (tmp_path / "ridge_helpers").mkdir()
    (tmp_path / "ridge_helpers/__init__.py").write_text(other)
    assert python(tmp_path, before, cell(1), WHERE) == f"{rh.__version__} True"


def test_missing_packages_get_one_line(tmp_path):
    shell = "from IPython import InteractiveShell; shell = InteractiveShell.instance()"
    hide = "import sys; sys.modules['sklearn'] = sys.modules['tqdm'] = None"
    said = python(tmp_path, shell, hide, f"assert not shell.run_cell({cell(1)!r}).success")
    assert "%pip install scikit-learn tqdm" in said and "\n" not in said


def test_no_traceback_quotes_the_packed_line(tmp_path):
    shell = "from IPython import InteractiveShell; shell = InteractiveShell.instance()"
    broken = "import tempfile; tempfile.mkdtemp = None"
    said = python(tmp_path, shell, broken, f"shell.run_cell({cell(1)!r})")
    assert "TypeError" in said and len(said) < 5000
