"""The workbench's words and tables, as HTML. Whatever comes from a user's table is escaped."""

from html import escape

from course_utils.arrays import Array
from course_utils.explore.style import number
from course_utils.maths import PolynomialModel

from .workbench_looks import Look

PROSE = '<div style="line-height: 1.4; margin: .3em 0; overflow-wrap: anywhere">{}</div>'
CODE = (
    '<pre style="line-height: 1.4; margin: 0; padding: .6em; white-space: pre-wrap; '
    'background: var(--jp-layout-color2)">{}</pre>'
)
TABLE = (
    '<div tabindex="0" style="max-height: 38em; overflow: auto; line-height: 1.5">'
    '<table style="border-collapse: collapse; font-variant-numeric: tabular-nums">{}</table></div>'
)
ROW = (
    '<tr style="border-bottom: 1px solid var(--jp-border-color2)">'
    '<{tag} style="text-align: left">{}</{tag}>'
    + '<{tag} style="text-align: right; padding-left: 2em">{}</{tag}>' * 2
    + "</tr>"
)


def prose(text: str) -> str:
    return PROSE.format(escape(text))


def alert(text: str) -> str:
    return PROSE.format(f'<b role="alert">{escape(text)}</b>')


def code_html(code: str) -> str:
    return PROSE.format("<b>To keep this model,</b> copy its code.") + CODE.format(escape(code))


def coefficients_html(model: PolynomialModel, weights: Array, selects: bool) -> str:
    """The intercept, and the features that have these standardized weights."""
    try:
        raw = [number(value, 6) for value in model.coefficients]
    except ValueError as problem:
        return prose(str(problem))
    standard = ["", *("dropped" if selects and w == 0 else number(w) for w in weights)]
    rows = [ROW.format("feature", "coefficient", "standardized weight", tag="th")]
    for cells in zip(model.feature_names, raw, standard, strict=False):
        rows.append(ROW.format(*map(escape, cells), tag="td"))
    title = PROSE.format(
        f"<b>The coefficients,</b> in the data's own units: {len(standard)} in all."
    )
    usable = "These large terms nearly cancel, so the rounded values predict badly. Use this form"
    usable += (
        ", with dates as decimal years:" if any(c.dated for c in model.encoding.inputs) else ":"
    )
    formula = prose(usable) + CODE.format(escape(model.formula())) if model.cancels else ""
    return title + TABLE.format("".join(rows)) + formula


def looks_html(looks: list[Look]) -> str:
    lines = [
        f"<b>Look {i}: {escape(look.question)}, {look.model}.</b> {escape(look.result)}"
        for i, look in enumerate(looks, start=1)
    ]
    if len(looks) > 1:
        lines.append(
            f"⚠ You have looked {len(looks)} times. If you choose by these numbers, the "
            "winner's test error will tend to be too low. Report the first look."
        )
    unused = (
        "The test error is hidden. Choose a model first: a test is unbiased only if its rows "
        "have influenced no choice, here or elsewhere."
    )
    return "".join(map(PROSE.format, lines or [unused]))
