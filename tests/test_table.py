"""One table, saved in many ways, must give one result."""

import csv
import doctest
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ridge_helpers.data import HITTERS
from ridge_helpers.table import Table, read_table, rules

ROWS = [
    ["area", "rooms", "town", "price"],
    [54.5, 2, "Leeds", 1200.5],
    [1080.25, 3, "Bath", 2300],
    [61, None, "York", 950],
    [-7.125, 4, "Bath", 1234567.75],
    [99, 1, "Leeds", 1800],
]
NAMES = ["area", "rooms", "town=Bath", "town=Leeds", "town=York"]
X = [
    [54.5, 2, 0, 1, 0],
    [1080.25, 3, 1, 0, 0],
    [61, np.nan, 0, 0, 1],
    [-7.125, 4, 1, 0, 0],
    [99, 1, 0, 1, 0],
]
Y = [1200.5, 2300, 950, 1234567.75, 1800]


def text(rows=ROWS, separator=",", number=str, blank=""):
    def cell(value):
        return blank if value is None else value if isinstance(value, str) else number(value)

    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(map(cell, r) for r in rows)
    return out.getvalue()


def grouped(thousands, point):
    return lambda value: f"{value:,}".translate({44: thousands, 46: point})


@pytest.fixture
def write(tmp_path):
    def write(content, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def column(write):
    """Read a table whose column `name` holds these cells."""

    def column(values, name="c", separator=",", **options):
        rows = [[name, "x", "y"], *([v, i % 3, i] for i, v in enumerate(values))]
        return read_table(write(text(rows, separator)), "y", **options)

    return column


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def assert_clean(table):
    assert table.names == NAMES
    assert_allclose(table.X, X)
    assert_allclose(table.y, Y)


FORMS = {
    "plain": text(),
    "windows": text().replace("\n", "\r\n"),
    "old mac": text().replace("\n", "\r"),
    "tabs": text(separator="\t"),
    "semicolons": text(separator=";"),
    "decimal commas": text(separator=";", number=grouped("", ",")),
    "quoted decimal commas": text(number=grouped("", ",")),
    "thousands commas": text(number=grouped(",", ".")),
    "thousands points": text(separator=";", number=grouped(".", ",")),
    "thousands spaces": text(separator=";", number=grouped("\u202f", ",")),
    "thousands apostrophes": text(separator=";", number=grouped("’", ".")),
    "currency": text(number=lambda v: f"${v:,}" if v > 0 else f"(${-v})"),
    "units": text(number=lambda v: f"{v} kg"),
    "titles": text([["Price"], ["Target", "price"], ["Two\nlines", None, None, None], [], *ROWS]),
    "sep line": "sep=;\n" + text(separator=";"),
    "empty rows": text([*ROWS[:2], [], [None] * 4, ["  "], *ROWS[2:], [None] * 4]),
    "empty columns": text([[None, *row[:2], None, *row[2:], None] for row in ROWS]),
    "index": text([[i - 1 if i else None, *row] for i, row in enumerate(ROWS)]),
    "index saved twice": text([[i or "Unnamed: 0", *row] for i, row in enumerate(ROWS)]),
    "R row names": text([ROWS[0], *([f"r{i}", *row] for i, row in enumerate(ROWS[1:]))], "\t"),
    "separated by spaces": text(separator=" ", blank="NA"),
    "aligned by spaces": text(separator=" ", blank="NA").replace(" ", "   ").replace("\n", " \n "),
    "rows end in a separator": text([ROWS[0], *([*row, None] for row in ROWS[1:])]),
    "names end in a separator": text([[*ROWS[0], None], *ROWS[1:]]),
    "spaces": text().replace(",", " , ").replace("\n", "\xa0\n"),
    "letter case": text().replace("price", "PRICE").replace("1,Leeds", "1,Leeds "),
    "total and footnote": text([*ROWS, ["Total", 10, None, sum(Y)], [], ["Source: a survey"]]),
    **{word: text(blank=word) for word in ("NA", "n/a", "NaN", "null", "None", "?", "-", "#N/A")},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(write, form):
    assert_clean(read_table(write(FORMS[form]), "price"))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((e, "面积 größe 城区 房价 朝阳 海淀") for e in ("utf-8", "utf-8-sig", "utf-16")),
        ("utf-8", "x Å ½ y № ✓"),
        ("utf-8", "°C µg ß y é 😀"),
        ("utf-16-le", "a b c y r s"),
        ("cp1252", "°C µg c y r s"),
        ("gbk", "a b c 价格 r s"),
        ("big5", "a b c 價格 r s"),
        ("cp1252", "Fläche Größe Stadt Preis€ Köln München"),
        ("gbk", "面积 楼层 城区 房价 朝阳 海淀"),
        ("big5", "面積 樓層 行政區 房價 信義區 大安區"),
    ],
)
def test_encodings(write, encoding, words):
    a, b, c, target, *towns = words.split()
    rows = [[a, b, c, target], *([i * 1.5, i % 3, towns[i % 2], i] for i in range(12))]
    path = write(text(rows), encoding)
    names = [a, b, f"{c}={max(towns)}"]
    assert read_table(path, target, encoding=encoding).names == names
    if encoding in ("utf-8", "utf-8-sig", "utf-16") or not target.isascii():
        assert read_table(path, target).names == names
    else:
        with pytest.raises(ValueError, match='encoding="gbk".*Big5.*cp1252'):
            read_table(path, target)


def test_workbook_with_a_title_a_margin_and_numbers_stored_as_text(tmp_path):
    rows = [["Survey"], [], *([None, *row] for row in ROWS)]
    rows[4][1] = " 1,080.25"
    table = read_table(workbook(tmp_path / "a.xlsx", notes=[["a"], ["b"]], data=rows), "Price")
    assert_clean(table)
    assert list(table.rows) == [4, 5, 6, 7, 8]


def test_two_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", old=ROWS[:4], new=ROWS)
    with pytest.raises(ValueError, match="'old', 'new'.*sheet="):
        read_table(path, "price")
    assert_clean(read_table(path, "price", sheet="new"))


def test_hitters_matches_pandas_and_the_lost_rows_are_counted(capsys):
    table = read_table(HITTERS, "salary")
    frame = pd.get_dummies(pd.read_csv(HITTERS).dropna(), drop_first=True, prefix_sep="=")
    assert_array_equal(table.X, frame[table.names].to_numpy(float))
    assert table.X.shape == (263, 19) and list(table.rows) == list(frame.index + 2)
    assert "Rows left out (no Salary): 59," in capsys.readouterr().out


def test_missing_features_are_counted(write):
    assert "missing values (NaN in X): 1. By column: rooms (1)" in (
        read_table(write(text()), "price").account
    )


@pytest.mark.parametrize("word", ["tbc", "12..5", "inf", "1,5", "<0.1", "3 kg", "5%"])
def test_a_stray_cell_is_named_with_its_row_in_the_file(write, word):
    rows = [["Title"], *ROWS[:2], [], [word, *ROWS[2][1:]], *ROWS[3:]]
    with pytest.raises(ValueError, match=f"Row 5, column 'area': '{word}'"):
        read_table(write(text(rows)), "price")
    assert np.isnan(read_table(write(text(rows)), "price", missing=[word]).X[1, 0])
    assert list(read_table(write(text(rows)), "price", skip_rows=[5]).rows) == [3, 6, 7, 8]


def test_many_stray_words_do_not_make_categories(column):
    with pytest.raises(ValueError, match="Row 2, column 'c': 'low'"):
        column(["low"] * 10 + [1.5, 2.5, 3.5])
    assert column([1, 2, "3+", 1], categories="c").names == ["c=1", "c=2", "c=3+", "x"]


def test_a_number_that_reads_two_ways_needs_decimal(column):
    values = ["1.234", "2.500", "17"]
    with pytest.raises(ValueError, match="Row 2.*'1.234' can be read in two ways.*decimal="):
        column(values, separator=";")
    assert_allclose(column(values, separator=";", decimal=".").X[:, 0], [1.234, 2.5, 17])
    assert_allclose(column(values, separator=";", decimal=",").X[:, 0], [1234, 2500, 17])


def test_a_decimal_comma_far_down_the_file_is_found(column):
    assert column([1] * 80 + ["2,5"], separator=";").X[-1, 0] == 2.5


def test_percentages_are_fractions_and_codes_can_mean_missing(column):
    assert_allclose(column(["5%", "12.5 %", "0"]).X[:, 0], [0.05, 0.125, 0])
    assert_allclose(column([1.5, -999.0, 2], missing=-999).X[:, 0], [1.5, np.nan, 2])


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PassengerId", [3, 1, 2, 4], "identifiers or free text"),
        ("学号", [3, 1, 2, 4], "identifiers or free text"),
        ("who", ["Ann", "Bo", "Cy", "Di"], "identifiers or free text"),
        ("when", ["2024-01-31", "2024-02-01"] * 2, "dates"),
        ("when", ["31.01.2024", "01.02.2024"] * 2, "dates"),
        ("when", ["Jan-24", "Feb-24"] * 2, "dates"),
        ("sale date", [20240131, 20240201] * 2, "dates"),
        ("c", [7] * 4, "empty, or one value only"),
        ("c", [0.3, 0.1 + 0.2] * 2, "empty, or one value only"),
        ("c", [-1, -0.999999999999999] * 2, "empty, or one value only"),
        ("c", [None] * 4, "empty, or one value only"),
    ],
)
def test_what_is_left_out_is_named(column, name, values, reason):
    table = column(values, name)
    assert table.names == ["x"] and f"Columns left out ({reason}): {name}." in table.account


@pytest.mark.parametrize("name", ["acid", "day", "price index", "humid"])
def test_measurements_are_not_taken_for_identifiers(column, name):
    assert column([1, 2, 3, 4], name).names == [name, "x"]


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        (["yes", "Yes", "ｙｅｓ", "yes", "no"], ["yes"]),
        (["AA", "Aa", "aa", "AA"], ["AA", "Aa", "aa"]),
        (["EU", "NA", "Asia", "EU"], ["(missing)", "Asia", "EU"]),
        (["None", "Brick", "Stone", "None"], ["Brick", "None", "Stone"]),
        (["1st", "3rd", "3rd", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["TRUE", "FALSE", None, "TRUE"], ["(missing)", "False", "True"]),
    ],
)
def test_levels(column, values, levels):
    assert column(values).names == [*(f"c={level}" for level in levels), "x"]


def test_arguments_overrule_the_guesses(column):
    assert column([4, 5, 6], "id", numbers=["ID"], drop=["x"]).names == ["id"]
    assert column([4, None, 6], categories=["c"]).names[:3] == ["c=(missing)", "c=4", "c=6"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\n1,2\n", {}, "No column is called 'y'. The columns are: a, b"),
        ("", {}, "empty"),
        ("x,y\n", {}, "no rows"),
        ("x,y\n1,cat\n2,dog\n", {}, "target of numbers"),
        ("x,y\n1,5\n2,5\n", {}, "never varies"),
        ("y,x,y\n1,2,3\n", {}, "Two columns"),
        ("x,y\n1,2\n1,200,3\n4,5\n", {}, "Row 3 has 3 cells for 2"),
        ("t\nx,y\n" + "1,2\n" * 70 + "1,200,3\n", {}, "Row 73 has 3 cells"),
        ('x,y\n1,2\n"3,4\n', {}, "Row 3.*quote"),
        ("id,y\n1,2\n2,3\n", {}, "No column is left"),
        ("x,y\n1,2\n2,3\n", {"drop": ["z"]}, "No column is called 'z'"),
        ("x,y\n1,2\n2,3\n", {"drop": ["x"], "numbers": ["x"]}, "also in drop"),
        ("x,y\n1,2\n2,3\n", {"encoding": "nonsense"}, "nonsense"),
        ("x,y\n1,2\n2,3\n", {"summaries": "no"}, '"drop" or "keep"'),
        ("x,y\n1,2\n2,3\n", {"header": 0}, "counted from 1"),
        ("PK\3\4 cut short", {}, "damaged"),
    ],
)
def test_errors_name_their_cause(write, content, options, message):
    with pytest.raises(ValueError, match=message):
        read_table(write(content), "y", **options)


def test_the_size_limit_counts_indicators(column, monkeypatch):
    monkeypatch.setattr(rules, "MAX_CELLS", 200)
    with pytest.raises(ValueError, match=r"40 rows by 11 columns.*drop=\['c'\]"):
        column(list("abcdefghij") * 4)
    with pytest.raises(ValueError, match="100 rows by 3 columns"):
        column(range(100))


def test_groups_follow_the_rows_that_were_kept(write):
    table = read_table(write("id,x,y\n7,1,1\n8,2,\n9,3,2\n7,4,3\n"), "y")
    assert list(table.groups("ID")) == [0, 1, 0]


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-02-01", "2024-01-02", "2024-01-13"],
        ["01/02/2024", "02/01/2024", "13/01/2024"],
        ["2/1/24", "1/2/24", "1/13/24"],
        ["1 Feb 2024", "2 Jan 2024", "13 Jan 2024"],
        ["Feb-24", "Mar-23", "Jan-24"],
        ["2024年2月1日", "2024年1月2日", "2024年1月13日"],
        [2010, 1999, 2003],
    ],
)
def test_times_sort_from_early_to_late(column, dates):
    assert list(np.argsort(column(dates).times("c"))) == [1, 2, 0]


def test_dates_that_sort_two_ways_need_dayfirst(column):
    table = column(["01/02/2024", "02/01/2024"])
    with pytest.raises(ValueError, match="Row 2.*dayfirst=True"):
        table.times("c")
    assert list(np.argsort(table.times("c", dayfirst=True))) == [1, 0]


def test_a_small_change_in_a_large_number_is_not_rounding(column):
    assert column([1.7e12, 1.7e12 + 1]).names == ["c", "x"]


def test_dates_in_one_order_must_also_be_the_same_dates(column):
    table = column(["01/01/2024", "01/02/2024", "01/03/2024"])  # three days, or three months
    with pytest.raises(ValueError, match="Row 3.*dayfirst=True"):
        table.times("c")
    assert table.times("c", dayfirst=True)[-1] == np.datetime64("2024-03-01")


@pytest.mark.parametrize(
    ("times", "drop"), [(["2024-01-30", "2024-01-31"], []), ([1999, 2000], ["when"])]
)
def test_a_table_of_only_times_has_no_features(write, times, drop):
    table = read_table(write(text([["when", "y"], [times[0], 1], [times[1], 2]])), "y", drop=drop)
    new = table.read_new(write(text([["when"], [], [times[1]]]), name="new.csv"))
    assert (table.X.shape, table.names, new.X.shape) == ((2, 0), [], (1, 0))
    assert list(new.rows) == [3] and new.times("when") == table.times("when")[1]


def test_a_new_row_needs_its_time(column, write):
    new = column(["2024-01-30", "2024-01-31"]).read_new(write("c,x\n,1\n", name="new.csv"))
    with pytest.raises(ValueError, match="Row 2 has no 'c'"):
        new.times("c")


def test_the_account_gives_sizes_units_and_categories(write):
    content = "a;b;c;y\n1,5 kg;5%;u;$1\n2,5 kg;7%;v;$2\n3,5 kg;6%;u;$7\n"
    assert read_table(write(content), "y").account.splitlines() == [
        "table.csv (utf-8, separated by ';')",
        "- Rows: 3. Features: 3. Target: y ($).",
        "- Columns of numbers: a (kg), b (1% = 0.01).",
        "- Categories of c: u, v.",
        "- The decimal mark is a comma.",
    ]


def test_new_rows_are_matched_by_name(write):
    table = read_table(write(text()), "price")
    new = table.read_new(write("TOWN;note;Rooms;area\nyork;a;2;1,5\nHull;b;;3\n", name="new.csv"))
    assert_allclose(new.X, [[1.5, 2, 0, 0, 1], [3] + [np.nan] * 4])
    assert (
        "Not seen before, so missing: town (Hull)" in new.account
        and "Columns not used: note" in new.account
    )
    with pytest.raises(ValueError, match="No column is called 'rooms'"):
        table.read_new(write("area,town\n1,York\n", name="new.csv"))


def test_numeric_codes_match_however_they_are_typed(column, write):
    table = column(["01", "02", None, "02"], categories=["c"])
    new = table.read_new(write("c,x\n01,1\n2.0,1\n", name="new.csv"))
    assert_array_equal(new.X, [[0, 1, 0, 1], [0, 0, 1, 1]])


@pytest.mark.filterwarnings("error")
def test_text_late_in_a_long_file_is_still_typed(write):
    content = "x,y\n" + "1.5,1\n2,2\n" * 150_000
    assert list(read_table(write(content + '"1,200",3\n'), "y").X[-3:, 0]) == [1.5, 2, 1200]
    with pytest.raises(ValueError, match="Row 300002, column 'x': 'oops'"):
        read_table(write(content + "oops,3\n"), "y")


def test_new_rows_in_another_unit_are_refused(column, write):
    with pytest.raises(ValueError, match=r"'3 lb' is not in the fitted unit \(kg\)"):
        column(["1 kg", "2 kg"]).read_new(write("c,x\n3 lb,1\n", name="new.csv"))


@pytest.mark.parametrize("form", FORMS)
def test_a_sample_reads_back_as_the_same_rows(write, tmp_path, form):
    table = read_table(write(FORMS[form]), "price")
    assert_allclose(table.read_new(table.save_sample(tmp_path / "sample.csv")).X, X)


def test_names_that_look_like_formulas_survive_saving(column, tmp_path):
    table = column(["+ve", "-ve", "+ve"], "=sign")
    assert_array_equal(table.read_new(table.save_sample(tmp_path / "sample.csv")).X, table.X)


def test_saving_replaces_nothing_and_writes_no_formula(column, write):
    content = "id,c,x,@note\n007,-1.5,1,=1+1\n008,2,0,-2+3\n"
    path = write(content, name="new.csv")
    new = column([1, 2, 3]).read_new(path)
    saved = new.save([-0.5, 2], path)
    assert (saved.name, new.save([0, 0], path).name) == ("new-2.csv", "new-3.csv")
    assert path.read_text() == content
    assert list(csv.reader(saved.read_text("utf-8-sig").splitlines())) == [
        ["id", "c", "x", "'@note", "predicted y"],
        ["007", "-1.5", "1", "'=1+1", "-0.5"],
        ["008", "2", "0", "'-2+3", "2.0"],
    ]
    with pytest.raises(ValueError, match="Expected 2 predictions"):
        new.save([1], path)


def test_an_interval_is_saved_after_the_prediction(column, write):
    path = write("c;x;lower y\n1,5;1;a\n2;0;b\n", name="new.csv")
    new = column([1, 2, 3]).read_new(path)
    saved = new.save([2, 3], path, lower=[1.5, 2], upper=[2.5, 4])
    assert list(csv.reader(saved.read_text("utf-8-sig").splitlines(), delimiter=";")) == [
        ["c", "x", "lower y", "predicted y", "lower y (new)", "upper y"],
        ["1,5", "1", "a", "2,0", "1,5", "2,5"],
        ["2", "0", "b", "3,0", "2,0", "4,0"],
    ]
    with pytest.raises(ValueError, match="Expected 2"):
        new.save([2, 3], path, lower=[1], upper=[2.5, 4])


@pytest.mark.parametrize("function", [read_table, Table.read_new])
def test_the_examples_in_the_docstrings(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"Path": Path, "read_table": read_table}
    (example,) = doctest.DocTestFinder().find(function, globs=names)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_sideways_table_is_named_and_can_be_turned(write, tmp_path, kind):
    rows = [["Survey"], ["house", *"abcde"], *map(list, zip(*ROWS, strict=True))]
    path = write(text(rows)) if kind == "csv" else workbook(tmp_path / "a.xlsx", data=rows)
    with pytest.raises(ValueError, match=r"'price' is a row of numbers \(row 6\).*sideways=True"):
        read_table(path, "price")
    assert_clean(read_table(path, "price", sideways=True))


def test_wavelengths_as_names_are_not_a_sideways_table(write):
    assert read_table(write("fat,850,852\n1,2,3\n4,6,5\n"), "fat").names == ["850", "852"]
    table = read_table(write("town,850,fat\nu,2,NA\nv,6,NA\nu,1,NA\nu,3,4\nv,5,9\n"), "fat")
    assert_array_equal(table.read_new(write("town,850\nv,7\n", name="new.csv")).X, [[1, 7]])


@pytest.mark.parametrize("end", ["", "\n" * 300_000, "Source: a survey\n"], ids=len)
def test_a_long_file_with_a_gap_and_an_ending(write, end):
    rows = "1.5,TRUE,1\n2.25,FALSE,7\n" * 150_000
    table = read_table(write(f"x,flag,y\n{rows}\n3,TRUE,4\n{end}"), "y")
    assert table.names == ["x", "flag=True"] and table.rows[-1] == 300_003
    assert_array_equal(table.X[-3:], [[1.5, 1], [2.25, 0], [3, 1]])


def test_a_new_row_of_only_missing_values_is_kept(column, write):
    new = column([1, 2, 3]).read_new(write("c,x\nNA,NA\n,\n1,2\n", name="new.csv"))
    assert list(new.rows) == [2, 4]


def test_a_label_of_two_lines_is_one_label(column):
    assert column(["a\nb", "c", "a\nb", "d"]).names[:3] == ["c=a b", "c=c", "c=d"]


def test_only_a_column_that_the_table_lacks_is_news(write):
    table = read_table(write("id,fee,x,y\n1,5,1,2\n2,6,3,5\n"), "y", drop="fee")
    new = table.read_new(write("ID,fee,x,y,owner\n3,5,1,,Al\n", name="new.csv"))
    assert new.account.splitlines()[1:] == ["- Columns not used: owner."]
