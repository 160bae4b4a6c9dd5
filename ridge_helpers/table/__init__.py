"""A learner's spreadsheet as X and y. The rules and limits are in docs/tables.md.

Start at `reader.read_table`. Its steps, in order, and the modules that take them:

1. Open the file: `files`, which gives a `text` file or a `workbook`.
2. Find its names and rows, and parse them: `sheet`, by the rules of `layout`, `decimals`, `cells`.
3. Leave out totals and means: `summaries`, by the rules of `labelled` and `unlabelled`, and the
   arithmetic of `blocks`.
4. Decide what each column is, and make X: `kinds` and `columns`, which read cells by `numbers`,
   `dates` and `number_dates`.
5. Give `times`, groups and new rows on request: `results`, which writes files by `saving`.
"""

from .reader import read_table
from .results import NewRows, Table

__all__ = ["NewRows", "Table", "read_table"]
