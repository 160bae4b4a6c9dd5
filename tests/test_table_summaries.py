"""A row is left out unasked only if its label and its target both show a summary."""

import numpy as np
import pandas as pd
import pytest

from ridge_helpers.table import read_table

every_seed = pytest.mark.parametrize("seed", range(4))


@pytest.fixture
def read(tmp_path):
    def read(frame, **options):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return read_table(tmp_path / "table.csv", "y", **options)

    return read


def shops(seed, sizes=(4, 3, 5)):
    """One frame for each region."""
    rng = np.random.default_rng(seed)
    return [
        pd.DataFrame(
            {
                "shop": [f"shop {region}{i}" for i in range(size)],
                "staff": rng.integers(2, 40, size),
                "y": rng.uniform(20, 900, size).round(1),
            }
        )
        for region, size in zip("abcdef", sizes, strict=False)
    ]


def summary(block, label, how="sum"):
    return pd.DataFrame([{"shop": label, **block.drop(columns="shop").agg(how).round(2)}])


def report(blocks, label, how="sum", above=False):
    parts = []
    for region, block in zip(["North", "South", "East"], blocks, strict=True):
        row = summary(block, label.format(region), how)
        parts += [row, block] if above else [block, row]
    return pd.concat(parts)


def data(blocks):
    return list(pd.concat(blocks).y)


@every_seed
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize(
    ("label", "how"),
    [
        *((label, "sum") for label in ("Subtotal", "{} total", "Total {}", "小計", "合计（{}）")),
        *((label, "mean") for label in ("Average", "{} mean", "平均")),
    ],
)
def test_labelled_summaries_are_left_out(read, seed, above, label, how):
    blocks = shops(seed)
    assert list(read(report(blocks, label, how, above)).y) == data(blocks)


def test_totals_of_three_levels_and_a_mean(read):
    a, b, c, d = blocks = shops(0, (3, 2, 4, 3))
    parts = []
    for first, second in (a, b), (c, d):
        parts += [first, summary(first, "Subtotal"), second, summary(second, "Subtotal")]
        parts.append(summary(pd.concat([first, second]), "Region total"))
    whole = pd.concat(blocks)
    parts += [summary(whole, "Grand total"), summary(whole, "Mean", "mean")]
    assert list(read(pd.concat(parts)).y) == data(blocks)


@every_seed
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("columns", [["shop", "staff", "y"], ["shop", "y"]])
@pytest.mark.parametrize("grand_total", [False, True])
def test_exact_sums_are_asked_about_whatever_their_label(read, seed, above, columns, grand_total):
    blocks = shops(seed)
    frame = report(blocks, "{}", above=above)
    if grand_total:
        frame = pd.concat([frame, summary(pd.concat(blocks), "Country")])
    frame = frame[columns].assign(size=lambda rows: np.resize(["big", "small"], len(rows)))
    with pytest.raises(ValueError, match=rf"Row {2 if above else 6} \(North.*summaries="):
        read(frame)
    assert list(read(frame, summaries="drop").y) == data(blocks)


@every_seed
def test_one_exact_subtotal_in_the_middle_is_asked_about(read, seed):
    a, b, c = shops(seed)
    with pytest.raises(ValueError, match=r"Row 9 \(South"):
        read(pd.concat([a, b, summary(b, "South"), c]))


@pytest.mark.parametrize("label", ["Subtotal", "合計"])
def test_a_subtotal_whose_target_is_a_rate_is_asked_about(read, label):
    frame = report(shops(0), label)
    with pytest.raises(ValueError, match="Row 6 "):
        read(frame.assign(y=frame.y / frame.staff))


def test_a_deviation_beside_each_mean_is_asked_about(read):
    blocks = shops(0)
    parts = [[b, summary(b, "Mean", "mean"), summary(b, "SD", "std")] for b in blocks]
    frame = pd.concat(sum(parts, []))
    with pytest.raises(ValueError, match=r"Row 7 \(SD"):
        read(frame)
    assert list(read(frame, summaries="drop").y) == data(blocks)


def test_a_label_with_a_wrong_target_is_not_left_out_unasked(read):
    frame = report(shops(0), "Total").reset_index(drop=True)
    frame.loc[4, "y"] += 50
    with pytest.raises(ValueError, match="Row 6 "):
        read(frame)


@every_seed
@pytest.mark.parametrize(
    "stages",
    [
        ["Rest", "Submax", "Max"],
        ["Min", "Mean", "Max"],
        ["Low", "High", "Average"],
        ["None", "Partial", "Total"],
        ["Few", "Some", "All"],
        ["偏低", "偏高", "平均"],
    ],
    ids=lambda stages: stages[-1],
)
def test_a_category_with_a_summarys_name_is_data(read, seed, stages):
    """The subject's own columns repeat, so they equal their means in every block."""
    rng = np.random.default_rng(seed)
    people = pd.DataFrame(rng.integers(20, 190, (40, 3)), columns=["age", "height", "weight"])
    frame = people.merge(pd.DataFrame({"stage": stages}), how="cross")
    frame["y"] = (np.tile([70, 130, 185], 40) + rng.normal(0, 6, 120)).round()
    assert list(read(frame).y) == list(frame.y)


def test_a_total_is_found_below_such_a_category(read):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"shop": ["Poor", "Average", "Good"] * 9, "y": rng.integers(9, 99, 27)})
    assert list(read(pd.concat([frame, summary(frame, "Total")])).y) == list(frame.y)


@pytest.mark.parametrize("title", ["The Greatest Love of All", "Total Recall", "Mean Streets"])
def test_a_small_sum_by_chance_loses_no_row(read, title):
    frame = pd.DataFrame({"title": ["A", "B", title, "C", "D"], "votes": [70, 45, 81, 12, 33]})
    frame["y"] = [1, 2, 3, 5, 7]
    try:
        assert len(read(frame).y) == 5
    except ValueError as error:
        assert "summaries=" in str(error)


@pytest.mark.parametrize("seed", range(20))
def test_counts_that_add_up_by_chance_raise_no_question(read, seed):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.uniform(1, 20), (rng.integers(20, 500), 3))
    assert len(read(pd.DataFrame(counts, columns=["a", "b", "y"])).y) == len(counts)


def test_a_repeating_count_is_not_a_run_of_subtotals(read):
    frame = pd.DataFrame({"dose": np.arange(60) ** 2 % 17, "y": [1, 2, 3] * 20})
    assert len(read(frame).y) == 60
