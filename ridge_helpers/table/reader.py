"""`read_table`: the steps from a file to X and y."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from .columns import build, choose, describe
from .numbers import to_numbers
from .results import Table
from .rules import Options
from .sheet import Sheet, find_layout, read_sheet
from .summaries import summary_rows
from .wording import find, numbered, tell, texts, with_unit


def read_table(
    path: str | Path,
    target: str,
    *,
    drop: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    missing: Iterable[str | float] = (),
    zeros: Iterable[str] = (),
    units: Mapping[str, float] | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | list[str] | None = None,
    skip_rows: Iterable[int] = (),
    quotes: bool | None = None,
    sideways: bool = False,
    summaries: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file for regression, and print what became of its columns and rows.

    Most files need only `path` and `target`. Where a file can be read in more than one way, a
    ValueError gives the row, the cause and the argument that settles it.

    Parameters
    ----------
    path : str or Path
        The file.
    target : str
        The column of numbers to predict. Names match in any letter case and spacing.
    drop : list of str
        Columns to leave out.
    categories, numbers : list of str
        Columns to use in that way, whatever they look like.
    missing : list of str or float
        Further spellings of a missing value, such as "refused" or -999.
    zeros : list of str
        Spellings of 0, such as "-".
    units : dict, optional
        The number to multiply by for each suffix, such as {"K": 1000}.
    decimal : {".", ","}, optional
        The decimal mark.
    encoding : str, optional
        A Python codec, such as "gbk" or "cp950".
    sheet : str, optional
        The worksheet's name.
    header : int or list of str, optional
        The row of column names, counted from 1, or the names for a file that has none.
    skip_rows : list of int
        Rows to leave out, counted from 1 as a spreadsheet shows them.
    quotes : bool, optional
        Whether a double quote encloses cells.
    sideways : bool
        True if each variable is a row of the file.
    summaries : {"drop", "keep"}, optional
        What to do with rows that look like totals or means.

    Returns
    -------
    Table
        The features `X` (NaN where missing), their `names`, and the target's values `y`.

    Examples
    --------
    >>> lines = ["area,town,price", "50,Bath,200", "70,York,260", "95,Bath,390", "Total,,850"]
    >>> _ = Path("houses.csv").write_text("\\n".join(lines))
    >>> table = read_table("houses.csv", "price")
    houses.csv (utf-8, separated by ',')
    - Rows: 3. Features: 2. Target: price.
    - Columns of numbers: area.
    - Categories of town: Bath, York.
    - Rows left out (summaries): 1, numbered 5.
    >>> table.names, table.y.tolist()
    (['area', 'town=York'], [200.0, 260.0, 390.0])
    """
    options = Options(
        missing=texts(missing),
        zeros=texts(zeros),
        units=dict(units or {}),
        decimal=decimal,
        encoding=encoding,
        sheet=sheet,
        header=header,
        skip_rows=skip_rows,
        quotes=quotes,
        sideways=sideways,
        summaries=summaries,
    )
    layout = find_layout(path, [str(target)], options)
    target = find(str(target), layout.names)
    asked = _asked(layout.names, target, drop=drop, categories=categories, numbers=numbers)
    not_numbers = [name for name in asked if asked[name] != "numbers"]
    maybe_numbers = [name for name in layout.names if name not in not_numbers]
    as_labels = [name for name in asked if asked[name] == "categories"]
    return _table(read_sheet(layout, maybe_numbers, as_labels, options), target, asked)


def _asked(names: list[str], target: str, **arguments: Iterable[str]) -> dict[str, str]:
    """For each column that an argument names, that argument."""
    asked = {target: "target"}
    for argument, given in arguments.items():
        for text in texts(given):
            name = find(text, names)
            if asked.setdefault(name, argument) != argument:
                raise ValueError(f"{name!r} is in {argument} and also in {asked[name]}.")
    del asked[target]
    return asked


def _table(sheet: Sheet, target: str, asked: dict[str, str]) -> Table:
    cells, options = sheet.cells, sheet.options

    summaries = summary_rows(cells, target, options)
    y, unit = to_numbers(cells[target].drop(summaries), options, "Use a target of numbers.")
    data_rows = cells.index.drop(summaries)
    known = ~np.isnan(y)
    rows, y = data_rows[known], y[known]
    if len(y) == 0 or y.min() == y.max():
        raise ValueError(f"{target!r} is empty or never varies, so there is nothing to predict.")

    if len(rows) < len(cells):
        cells = cells.loc[rows]
    columns, left_out = choose(cells, target, asked, options)
    X, gaps = build(cells, columns, options)
    names = [name for column in columns for name in column.features]

    notes = [
        f"Rows: {len(y):,}. Features: {len(names):,}. Target: {with_unit(target, unit)}.",
        *describe(columns),
        *left_out,
        *gaps,
        *sheet.notes,
        *numbered("Rows left out (summaries)", summaries),
        *numbered(f"Rows left out (no {target})", data_rows[~known]),
    ]
    return Table(
        X=X,
        y=y,
        names=names,
        target=target,
        rows=rows.to_numpy(),
        account=tell(sheet.title, notes),
        _source=sheet.source,
        _columns=columns,
        _data_rows=data_rows,
    )
