"""Names a model's features, and prints its coefficients beside them."""

import keyword
from collections import Counter
from html import escape
from typing import Any

from ...encoding import Encoding
from .terms import Term

MOST_ROWS, MOST_TARGETS = 40, 5
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def names_as_code(encoding: Encoding) -> list[str]:
    """The encoded inputs as `DataFrame.eval` reads them: (sex == 'M'), `bill length`."""
    names = []
    for column in encoding.inputs:
        name = str(column.name)
        name = name if name.isidentifier() and not keyword.iskeyword(name) else f"`{name}`"
        levels = [f"({name} == {level!r})" for level in column.levels]
        names += levels[1:] if levels else [name]
    return names or encoding.labels


def feature_name(term: Term, names: list[str]) -> str:
    powers = [names[j] + str(p).translate(RAISED) * (p > 1) for j, p in Counter(term).items()]
    return " × ".join(powers) or "intercept"


def _table(model: Any) -> tuple[str, list[list[str]], list[str]]:
    """A title, a row for each feature, and remarks."""
    title = f"Polynomial of degree {model.degree}, fitted to {len(model.x):,} rows"
    try:
        values = model.coefficients.reshape(len(model.feature_names), -1)
    except ValueError as error:
        return title, [], [str(error)]
    shown = zip(model.feature_names, values[:MOST_ROWS, :MOST_TARGETS] + 0.0, strict=False)
    rows, remarks = [[name, *(f"{value:.6g}" for value in row)] for name, row in shown], []
    if len(values) > MOST_ROWS or values.shape[1] > MOST_TARGETS:
        remarks.append(f"… .coefficients has all {values.size:,}, named in .feature_names.")
    for column in model.encoding.inputs[:MOST_ROWS]:
        if column.levels:
            remarks.append(f"The baseline of {column.name} is {column.levels[0]}.")
        elif column.dated:
            remarks.append(f"{column.name} is in decimal years.")
    return title, rows, remarks


def write_text(model: Any) -> str:
    title, rows, remarks = _table(model)
    width = max((len(row[0]) for row in rows), default=0)
    lines = [f"  {name:{width}}" + "".join(f"{v:>14}" for v in values) for name, *values in rows]
    return "\n".join([title, *lines, *remarks])


def write_html(model: Any) -> str:
    title, rows, remarks = _table(model)

    def cell(text: str, side: str = "left") -> str:  # a tag after $ keeps it from starting maths
        return f'<td style="text-align: {side}">{escape(text).replace("$", "<span>$</span>")}</td>'

    cells = [cell(name) + "".join(cell(v, "right") for v in values) for name, *values in rows]
    cells += [cell(remark).replace("<td", '<td colspan="9"', 1) for remark in remarks]
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return f'<p>{title}</p><table style="margin-left: 0">{body}</table>'
