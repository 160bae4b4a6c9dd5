"""What is certain is read. What is in doubt stops the reader, and the named argument settles it."""

import csv

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from ridge_helpers.table import read_table

SHOPS = "shop,a,y\nA,1,2\nB,2,4\nC,4,5\nD,6,9\n"
PLAIN = "a,y\n1,2\n2,4\n4,5\n6,9\n"


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def read(write):
    return lambda content, target="y", **options: read_table(write(content), target, **options)


def table_of(cells, name="c"):
    return f"{name},x,y\n" + "".join(f'"{c}",{i % 3},{i * i}\n' for i, c in enumerate(cells))


@pytest.mark.parametrize(
    "content",
    [
        SHOPS + "Total,13,20\n",
        SHOPS + "Total,,20\nAverage,3.25,5\n\nSource: a survey, 2020\n",
        SHOPS + "合 计：,13,20\n",
        SHOPS + "Mean,3.3,5.0\n",
        SHOPS.replace("\n", "\nAll,13,20\n", 1),
        PLAIN + "Total,20\n",
        "y,a\n2,1\n4,2\n5,4\n9,6\nTotal,13\n",
        "g,a,y\nN,1,2\nN,2,4\nN Total,3,6\nS,4,5\nS,6,9\nS Total,10,14\nGrand Total,13,20\n",
        "g,a,y\nSubtotal,3,6\nN,1,2\nN,2,4\nSubtotal,10,14\nS,4,5\nS,6,9\n",
        "g,a,y\n东,1,2\n东,2,4\n东,4,5\n小计,7,11\n西,6,9\n小计,6,9\n",
    ],
)
def test_a_summary_shown_by_label_and_numbers_is_left_out(read, content):
    table = read(content)
    assert list(table.y) == [2, 4, 5, 9] and "Rows left out (summaries)" in table.account


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (SHOPS + ",13,20\n", 6),
        (SHOPS + ",3.25,5\n,2.2,2.9\n", 6),
        (SHOPS + "Mean,3.25,5\nSD,2.2,2.9\n", 7),
        (SHOPS + "Total,7,8\n", 6),
        (SHOPS + ",4.25,20\n", 6),
        (SHOPS + "Std. Dev.,2.2,2.9\n", 6),
        (SHOPS.replace("C,", "World,13,20\nC,"), 4),
        (PLAIN + "13,20\n", 6),
        (PLAIN + "3.25,5\n", 6),
        (PLAIN + "13,20\n3.25,5\n", 6),
        ("g,a,y\nN,1,2\nN,2,4\n,3,6\nS,4,5\nS,6,9\n,10,14\n", 4),
    ],
)
def test_a_doubtful_summary_is_settled_either_way(read, content, row):
    with pytest.raises(ValueError, match=rf"Row {row} .*summaries="):
        read(content)
    assert list(read(content, summaries="drop").y) == [2, 4, 5, 9]
    assert len(read(content, summaries="keep").y) == content.count("\n") - 1


def test_a_signed_target_may_equal_the_sum_of_the_others(read):
    assert len(read("a,y\n1,2\n2,-3\n3,1\n4,5\n5,-4\n6,3\n7,-2\n").y) == 7


def test_a_firm_called_total_can_stay_while_the_sum_goes(read):
    content = "firm,a,y\nBP,1,2\nTotal,2,4\nEni,4,5\nSum,7,11\n"
    assert list(read(content, summaries="keep", skip_rows=[5]).y) == [2, 4, 5]


@pytest.mark.parametrize("seed", range(12))
def test_ratings_with_gaps_raise_no_alarm_until_a_sum_is_added(read, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(30, 300)
    frame = pd.DataFrame(rng.integers(1, 6, (n, 3)), columns=["a", "b", "y"])
    frame["grade"] = rng.choice(["Good", "Average", "Poor", ""], n)
    assert list(read(frame.to_csv(index=False)).y) == list(frame.y)
    with pytest.raises(ValueError, match=f"Row {n + 2} "):
        read(frame.to_csv(index=False) + f"{frame.a.sum()},{frame.b.sum()},{frame.y.sum()},\n")


@pytest.mark.parametrize(("opens", "closes"), [('"big', '"small'), ('"big', 'small"'), ('"', '"')])
def test_stray_quotes_swallow_no_rows(read, opens, closes):
    content = f"x,note,y\n1,ok,10\n2,{opens},25\n3,ok,30\n4,{closes},45\n5,ok,50\n"
    with pytest.raises(ValueError, match="Row 3 opens a quote.*quotes=False"):
        read(content)
    assert list(read(content, quotes=False).y) == [10, 25, 30, 45, 50]
    assert list(read(content, quotes=True).y) == [10, 45, 50]


def test_a_cell_may_hold_several_lines(read):
    table = read('x,note,y\n1,ok,10\n2,"1 High St, Bath\nSomerset, UK",20\n4,ok,35\n')
    assert list(table.y) == [10, 20, 35] and list(table.rows) == [2, 3, 4]


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("area,rooms,y\n70,2,250,500\n85,3,310,900\n120,4,455,250\n", 2),
        ("a,y,note\n1,900,\n2,1,200,\n3,800,\n", 3),
        ("y,a,b\n1,1,100\n2,101\n3,2,102\n", 3),
        (SHOPS + "E,7", 6),
    ],
)
def test_a_row_of_another_length_is_refused(read, content, row):
    with pytest.raises(ValueError, match=rf"Row {row} has . cells.*skip_rows=\[{row}\]"):
        read(content)


@pytest.mark.parametrize("target", [3, 9, "0.35", "y"])
def test_a_file_with_no_names_loses_no_row(read, target):
    content = "M,0.45,3\nF,0.35,7\nM,0.53,9\nF,0.44,10\n"
    with pytest.raises(ValueError, match="header="):
        read(content, target)
    assert list(read(content, header=["sex", "length", "y"]).y) == [3, 7, 9, 10]


def test_names_may_be_empty_or_numbers(read):
    assert list(read(",,a,y\nN,1,1,2\nS,2,3,4\nN,3,2,7\n").y) == [2, 4, 7]
    assert read("2019,2020\n1,2\n3,5\n", 2020).names == ["2019"]
    assert read("400,500\n1,2\n3,5\n", 500, header=1).names == ["400"]


@pytest.mark.parametrize(
    ("cells", "units", "values"),
    [
        (["950", "1.2K", "3.4K"], {"K": 1000}, [950, 1200, 3400]),
        (["1.2K", "3.4K"], {"K": 1000}, [1200, 3400]),
        (["1.2万", "3万"], {"万": 1e4}, [12000, 30000]),
        (["1.2万元/年", "3万元/年"], {"万元/年": 1e4}, [12000, 30000]),
        (["9000", "1.2w", "3w"], {"w": 1e4}, [9000, 12000, 30000]),
        (["$950", "$1.2M", "$3"], {"$M": 1e6}, [950, 1.2e6, 3]),
        (["2 million", "3 million"], {"million": 1e6}, [2e6, 3e6]),
        (["1 kg", "300 g", "2 kg"], {"g": 0.001}, None),
    ],
)
def test_a_suffix_that_may_change_the_size_needs_a_factor(read, cells, units, values):
    with pytest.raises(ValueError, match=r"Row \d, column 'c'.*units=") as error:
        read(table_of(cells))
    assert repr(*units) in str(error.value)
    if values:
        assert_allclose(read(table_of(cells), units=units).X[:, 0], values)


@pytest.mark.parametrize("form", ["{}/月", "{}元/月", "${}/hr", "{} m²", "{}℃", "{} 千克", "￥{}"])
def test_a_unit_on_every_cell_is_taken_off(read, form):
    assert list(read(table_of(map(form.format, [1200, 800]))).X[:, 0]) == [1200, 800]


def test_a_raised_digit_is_not_a_digit(read):
    with pytest.raises(ValueError, match="10²"):
        read(table_of(["10²", "5", "7"]))


def test_a_full_width_percent_sign_in_gbk(write):
    path = write("a,y\n1,1％\n2,5％\n", encoding="gbk")
    assert_allclose(read_table(path, "y", encoding="gbk").y, [0.01, 0.05])


def test_a_bare_number_among_percentages_in_new_rows(read, write):
    table, path = read("rate,y\n10%,1\n12%,2\n20%,4\n"), write("rate\n0.15\n", "new.csv")
    with pytest.raises(ValueError, match="Row 2.*units={'%'"):
        table.read_new(path)
    assert_allclose(table.read_new(path, units={"%": 0.01}).X, [[0.15]])


@pytest.mark.parametrize("code", [-200, -200.0, "-200"])
@pytest.mark.parametrize("first", ["1.5", "1,200.5"])
def test_a_missing_code_matches_by_value(read, first, code):
    X = read(table_of([first, "-200.00", "-2e2", "7"]), missing=[code]).X
    assert list(np.isnan(X[:, 0])) == [False, True, True, False]


@pytest.mark.parametrize("dash", [" - ", " -   ", " $-   "])
def test_the_accounting_zero_is_settled_either_way(read, dash):
    content = f'a,y\n1," 1,200 "\n"2",{dash}\n3, 30 \n'
    with pytest.raises(ValueError, match="Row 3.*zeros="):
        read(content)
    assert list(read(content, zeros=[dash]).y) == [1200, 0, 30]
    assert list(read(content, missing=[dash]).y) == [1200, 30]


def test_labels_and_identifiers_are_compared_as_typed(read):
    ids = [9 * 10**17 + i // 2 for i in range(6)]
    assert list(read(table_of(ids, "id") + "\n,1,\n").groups("id")) == [0, 0, 1, 1, 2, 2]
    assert read(table_of(["1.1", "1.10", "1.2"]), categories="c").names[:2] == ["c=1.1", "c=1.10"]


@pytest.mark.parametrize("name", ["Sales year to date", "paid_to_date"])
def test_amounts_whose_name_ends_in_date(read, name):
    assert read(table_of([31000, 42000, 55000], name)).names == [name, "x"]


def test_leading_zeros_cost_no_digits(read):
    X = read("a,y\n0.00000000000000019999,1\n0.0000000000000003,2\n").X
    assert list(X[:, 0]) == [1.9999e-16, 3e-16]


@pytest.mark.parametrize(
    ("cells", "format"),
    [
        (["11.2023", "12.2023", "01.2024"], "%m.%Y"),
        (["11.23", "12.23", "01.24"], "%m.%y"),
        (["2023.2", "2023.9", "2023.10"], "%Y.%m"),
        (["23-12-28", "23-12-30", "24-01-02"], "%y-%m-%d"),
        (["28/12/23", "30/12/23", "02/01/24"], "%d/%m/%y"),
        (["01122023", "03122023", "02012024"], "%d%m%Y"),
        (["1.2023", "2.2022", "3.2021"], "number"),
    ],
)
def test_times_that_sort_two_ways_need_a_format(read, cells, format):
    table = read(table_of(cells))
    with pytest.raises(ValueError, match=r"Row \d.*format="):
        table.times("c")
    assert list(table.times("c", format=format).argsort()) == [0, 1, 2]


@pytest.mark.parametrize(
    "cells",
    [
        ["11/2023", "12/2023", "01/2024"],
        ["12/30/99", "12/31/99", "01/02/00"],
        ["Dec 30, 2023", "2023-12-31", "1 January 2024"],
        ["1/13/2024 9:30 AM", "1/13/2024 11:00 AM", "1/13/2024 1:00 PM"],
        ["2024-01-01T12:00:00+08:00", "2024-01-01T05:00:00Z", "2024-01-01T05:00:00.5Z"],
        ["20231230", "20231231", "20240101"],
        ["1949.0", "1949.25", "1949.5"],
    ],
)
def test_times_that_sort_one_way(read, cells):
    assert list(read(table_of(cells)).times("c").argsort()) == [0, 1, 2]


def test_a_bad_date_is_named_early_or_late(read):
    for place in 3, 70:
        cells = ["2024-01-02"] * 80
        cells[place] = "soon"
        with pytest.raises(ValueError, match=f"Row {place + 2}, column 'c': 'soon'"):
            read(table_of(cells)).times("c")


def test_two_digit_years_are_not_spread_over_two_centuries(read):
    with pytest.raises(ValueError, match="write years in full"):
        read(table_of(["13/01/67", "13/01/68", "13/01/69"])).times("c")


def test_cells_are_saved_as_typed(read, write, tmp_path):
    rows = [["a", "note"], ["1.50", "NA"], ["NA", "-"], ["2", "?"], ["3", 'x;=1 "b"\nc']]
    content = "".join(",".join('"' + c.replace('"', '""') + '"' for c in r) + "\n" for r in rows)
    saved = read(PLAIN).read_new(write(content, "new.csv")).save(range(4), tmp_path / "out.csv")
    with saved.open(encoding="utf-8-sig", newline="") as file:
        assert [row[:2] for row in csv.reader(file)] == rows


@pytest.mark.parametrize("place", [1, 7])
def test_an_infinite_target_is_named_and_not_taken_for_a_total(read, place):
    rows = [f"{i * i % 7},{'inf' if i == place else 3 * i + 1}" for i in range(8)]
    with pytest.raises(ValueError, match=f"Row {place + 2}, column 'y': 'inf' cannot be read"):
        read("\n".join(["x,y", *rows]))


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["01.2023", "02.2023", "03.2023"], {"drop": ["Monat"]}),
        (["10.2023", "11.2023", "12.2023"], {}),
        (["2023.01", "2023.02", "2023.03"], {}),
        (["1.1", "1.2", "2.1"], {"drop": ["Monat"]}),
        (["1.1", "1.2", "1.1"], {"categories": ["Monat"]}),
    ],
)
def test_months_and_codes_do_not_set_the_decimal_mark(read, cells, options):
    rows = zip(cells, [5, 9, 7], ["1.914", "980", "1.276"], strict=True)
    content = "Monat;a;y\n" + "".join(f"{c};{a};{y}\n" for c, a, y in rows)
    with pytest.raises(ValueError, match="'1.914' can be read in two ways"):
        read(content, **options)
    assert list(read(content.replace(";5;", ";5,5;"), **options).y) == [1914, 980, 1276]


def test_a_mark_far_down_one_column_settles_the_others(read):
    assert read("a;y\n" + "1;1.914\n2;980\n" * 40 + "2,5;7\n").y[0] == 1914


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a;b;y\n1,5;1;2\n2.000;2;5\n", "a;b\n1.914;1\n"),
        ("a;y\n1,5;2\n2.000;5\n", "a\n1.914\n"),
        ('a,y\n"1,5",2\n2.000,5\n', "a,month\n1.914,2.5\n"),
    ],
)
def test_new_rows_keep_the_tables_decimal_mark(read, write, old, new):
    assert read(old).read_new(write(new, "new.csv")).X[0, 0] == 1914
