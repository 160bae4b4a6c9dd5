"""Dates in the forms that people write, and numbers that only look like them."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from ridge_helpers.table import read_table

DAYS = pd.date_range("2022-12-05", "2023-02-20")
MONTHS = pd.date_range("2021-07-01", periods=20, freq="MS")
QUARTERS = pd.date_range("2020-07-01", periods=9, freq="QS")
HOURS = pd.date_range("2022-12-31 09:00", periods=30, freq="h")


def written(dates, form):
    """`form` has strftime's codes, with {d} for the date and {roc} for Taiwan's year."""
    return [d.strftime(form.format(d=d, roc=d.year - 1911)) for d in dates]


@pytest.fixture
def save(tmp_path):
    def save(cells, name="when", file="table.csv"):
        rows = "".join(f'"{cell}",{i % 3},{i * i + 0.5}\n' for i, cell in enumerate(cells))
        (tmp_path / file).write_text(f"{name},x,y\n{rows}", encoding="utf-8")
        return tmp_path / file

    return save


@pytest.fixture
def read(save):
    return lambda cells, name="when", **options: read_table(save(cells, name), "y", **options)


CLEAR = [
    *((DAYS, form) for form in ("%Y%m%d", "%d%m%Y", "%m%d%Y", "{d.day}%m%Y", "%d%b%Y")),
    *((DAYS, form) for form in ("{roc}/%m/%d", "{roc}.{d.month}.{d.day}", "{roc}%m%d")),
    (DAYS, "民國{roc}年{d.month}月{d.day}日"),
    (DAYS, "中華民國 {roc} 年 %m 月 %d 日"),
    (DAYS, "{roc}年%m月%d日"),
    (DAYS, "%Y年%m月%d号"),
    (DAYS, "%Y%m%d.0"),
    *((MONTHS, form) for form in ("%Y%m", "%Y %b", "%B %Y", "%YM%m", "%Y年{d.month}月份")),
    *((MONTHS, form) for form in ("{roc}/%m", "{roc}年{d.month}月", "民國{roc}年%m月")),
    *((QUARTERS, form) for form in ("%YQ{d.quarter}", "%Y-Q{d.quarter}", "%Y q{d.quarter}")),
    *((QUARTERS, form) for form in ("Q{d.quarter} %Y", "{d.quarter}Q%Y", "{d.quarter}Q%y")),
    *((QUARTERS, form) for form in ("%Y年第{d.quarter}季", "%Y年{d.quarter}季度")),
    *((QUARTERS, form) for form in ("{roc}Q{d.quarter}", "{roc}年第{d.quarter}季")),
    (DAYS[::7], "%G-W%V"),
    *((HOURS, form) for form in ("%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d %H:%M", "{roc}/%m/%d %H:%M")),
]


@pytest.mark.parametrize(("dates", "form"), CLEAR, ids=[form for _, form in CLEAR])
def test_a_clear_form_is_read_and_is_not_a_feature(read, save, dates, form):
    table = read(written(dates[:-1], form))
    assert table.names == ["x"]
    assert_array_equal(table.times("when"), dates[:-1])
    new = table.read_new(save(written(dates[-1:], form), file="new.csv"))
    assert_array_equal(new.times("when"), dates[-1:])


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["2023年第四季度", "2024年一季度"], ["2023-10-01", "2024-01-01"]),
        (["2023年下半年", "2024 H1"], ["2023-07-01", "2024-01-01"]),
        (["99/12/31", "100/01/01"], ["2010-12-31", "2011-01-01"]),
        (["民國38年1月2日", "民國113年2月28日"], ["1949-01-02", "2024-02-28"]),
        (["2024/1/2 上午 09:30", "2024/1/2 下午 03:00"], ["2024-01-02 09:30", "2024-01-02 15:00"]),
        (["190101", "201212"], ["1901-01-01", "2012-12-01"]),
    ],
)
def test_other_clear_forms(read, cells, dates):
    assert_array_equal(read(cells).times("when"), pd.to_datetime(dates))


DOUBTFUL = [
    (DAYS, "%y%m%d", {"format": "%y%m%d"}),
    (DAYS, "%d%m%y", {"dayfirst": True}),
    (DAYS, "%m%d%y", {"dayfirst": False}),
    (DAYS, "%Y%j", {"format": "%Y%j"}),
    (MONTHS, "{roc}%m", {"format": "roc"}),
    (MONTHS, "{roc}.%m", {"format": "roc"}),
    *((MONTHS, form, {"format": form}) for form in ("%Y.%m", "%m.%Y", "%m%Y", "%y%m", "%y.%m")),
    (MONTHS - pd.DateOffset(years=2, months=6), "%y%m%d", {"format": "%y%m%d"}),
    (DAYS - pd.DateOffset(years=16), "{roc}%m%d", {"format": "roc"}),
]


@pytest.mark.parametrize(("dates", "form", "answer"), DOUBTFUL, ids=[d[1] for d in DOUBTFUL])
def test_a_number_that_may_be_a_date_is_asked_about_once(read, save, dates, form, answer):
    table = read(written(dates, form))
    with pytest.raises(ValueError, match="Row 2.*a number or a date.*roc"):
        table.times("when")
    assert_array_equal(table.times("when", **answer), dates)
    new = table.read_new(save(written(dates[:1], form), file="new.csv"))
    assert_array_equal(new.times("when"), dates[:1])


@pytest.mark.parametrize("cells", [[20233, 20234, 20241], [202351, 202352, 202401]])
def test_quarters_and_weeks_in_digits_are_not_taken_for_a_trend(read, cells):
    with pytest.raises(ValueError, match="a number or a date"):
        read(cells).times("when")


def test_two_digit_years_fit_either_calendar(read):
    table = read(["95/01/02", "95/01/03", "96/02/01"])
    with pytest.raises(ValueError, match='Row 2.*民國.*format="roc"'):
        table.times("when")
    assert table.times("when", format="roc")[0] == np.datetime64("2006-01-02")
    assert table.times("when", format="%y/%m/%d")[0] == np.datetime64("1995-01-02")


@pytest.mark.parametrize("bad", ["20230230", "20231301", "2023010"])
def test_a_mistyped_date_in_digits_is_named(read, bad):
    with pytest.raises(ValueError, match=f"Row 80, column 'when': '{bad}' is not read as a date"):
        read([*written(DAYS, "%Y%m%d"), bad]).times("when")


@pytest.mark.parametrize(
    "numbers",
    [
        range(1, 30),
        range(1990, 2024),
        range(2001, 2012),
        range(95, 114),
        range(19300, 19500),  # days since 1970
        range(41950, 42050),  # a spreadsheet's serial numbers
        range(100001, 100400),
        range(110101, 110199 + 50),
        range(20230001, 20230400),  # students
        range(1_700_000_000, 1_700_090_000, 3600),
        [2000.5, 2001.5, 2002.5],
        [1.25, 2.75, 3.25],
        [199900, 200500, 185000, 201000, 195000],
    ],
    ids=lambda numbers: str(numbers[0]),
)
def test_counts_and_years_stay_numbers(read, numbers):
    table = read(numbers, "period")
    assert_array_equal(table.X[:, 0], numbers)
    assert_array_equal(table.times("period"), numbers)


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ([11201, 11205, 11211, 11206, 11203], ["c"]),  # postcodes
        ([200010, 195005, 200010], ["c"]),
        (["5-9", "10-12", "5-9"], ["c=5-9"]),
        (["101-1", "101-2", "101-1"], ["c=101-2"]),
        (["Q1", "Q2", "Q1"], ["c=Q2"]),
        (["market 2020", "market 2021", "market 2020"], ["c=market 2021"]),
    ],
)
def test_other_columns_are_not_left_out_as_dates(read, cells, names):
    assert read(cells, "c").names == [*names, "x"]


def test_a_name_can_show_that_short_numbers_are_dates(read):
    cells = written(MONTHS, "{roc}%m")
    assert read(cells, "資料年月").names == ["x"]
    assert read(cells, "資料年月", numbers=["資料年月"]).X[0, 0] == 11007


@pytest.mark.parametrize(("form", "expected"), [("%d/%m/%Y", "03-04"), ("%m/%d/%Y", "04-03")])
def test_new_rows_keep_the_tables_order_of_day_and_month(read, save, form, expected):
    table = read(written(DAYS, form))
    new = table.read_new(save(["04/03/2023", "2023-05-06"], file="new.csv"))
    assert_array_equal(new.times("when"), pd.to_datetime([f"2023-{expected}", "2023-05-06"]))
    assert "not used" not in new.account


def test_new_rows_in_the_other_order_are_refused_until_told(read, save):
    new = read(written(DAYS, "%d/%m/%Y")).read_new(save(["03/25/2023"], file="new.csv"))
    with pytest.raises(ValueError, match="Row 2.*'03/25/2023' is not read as a date"):
        new.times("when")
    assert new.times("when", dayfirst=False) == np.datetime64("2023-03-25")


@pytest.mark.parametrize("cell", ["04/03/2023", "240105"])
def test_a_table_of_iso_dates_does_not_settle_the_order_of_new_ones(read, save, cell):
    new = read(written(DAYS, "%Y-%m-%d")).read_new(save([cell], file="new.csv"))
    with pytest.raises(ValueError, match="more than one date"):
        new.times("when")


def test_new_counts_stay_numbers_when_they_look_like_dates(read, save):
    new = read(range(200020, 200100)).read_new(save([200101, 200102], file="new.csv"))
    assert list(new.times("when")) == [200101, 200102]


def test_a_word_among_years_is_named(read):
    with pytest.raises(ValueError, match="Row 4, column 'when': 'soon'"):
        read([2001, 2002, "soon", 2004], drop=["when"]).times("when")
