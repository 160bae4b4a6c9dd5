"""The words that the builds add to a lesson. Like the lessons' words, they are translated."""

LANGUAGE = "en"  # each translation gives its own code here

HINT, NOTICE, SOLUTION, OBJECTIVES = "Hint", "What to notice", "Solution", "Objectives"
FIGURE = "Figure: open this cell to read or change its code"
OPTION = "Option: tick the box in Colab, or open this cell to set it"
REPLACE = "replace this line"
SET_UP = "Set-up: run this cell first"
PACKED = (
    "The lessons share a small package, ridge_helpers. The next line holds a compressed copy of it,"
    "\nand this lesson's checks. Nothing is downloaded."
)
PREVIOUS = "**Previous:** {title} ([open in Jupyter]({file})). "
NEXT = "**Next:** {title} ([open in Jupyter]({file})). "
UPLOAD = "In Colab, upload `{file}`."

HOMEWORK = """\
# Homework for lesson {title}

Run the cells from the top down. In a code exercise, replace the `raise` line with your code, and
run the cell. A check tells you how you did. Write each pencil part in the cell below its statement:
double-click that cell to edit it, and put formulas between dollar signs."""
ANSWER = "*Write your answer here.*"

FIGURE_CODE = "The figure's code"
NEEDS_PYTHON = "This slider needs Python: run the notebook to try it."
ANCHOR = "Link to this section"
NOTATION, GLOSSARY, SEARCH = "Notation", "Glossary", "Search"
SLIDES, ALL_SLIDES, CLASS = "Slides", "All the slides", "One class of 90 minutes"
SUMMARY, SET_HOMEWORK = "Summary", "Homework"
MINUTES = "Minutes {minutes}: {topic}."
