"""Tells a table's header and examples from the titles, units and totals round them."""

import re
from collections import Counter
from itertools import islice, zip_longest

from .cells import is_value, is_word
from .rows import SAMPLE, Row, Rows

Header = int | str | None  # a line number, "auto", or None for a file without one

_UNIT = re.compile(
    r"|[(\[].*[)\]]|°.?|[%$€£-]|\w{1,3}/\w{1,3}|[kcmµn]?[mgsl]|units?|ppm|mpg|hp|lbs?|min|years?"
)
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|summe|gesamt):?", re.IGNORECASE)


def split_table(rows: Rows, header: Header) -> tuple[list[str], dict[int, Row], list[str]]:
    """The column names, the examples by line number, and notes on what was left out."""
    sample = dict(islice(rows.by_line.items(), SAMPLE))
    if rows.sep == " ":  # numpy writes a header as "# x y"
        sample = {line: _without_hash(row) for line, row in sample.items()}
    line = _header_line(sample, rows, header)
    head = () if line is None else sample.get(line, rows.by_line[line])
    first = _first_example(sample) if line is None else line + 1
    body = {n: row for n, row in rows.by_line.items() if n >= first}

    notes = list(rows.notes)
    if line is None and header == "auto":
        notes.append(f"Found no header. If line {first} holds the names, pass header={first}.")
    if line is not None and line != next(iter(sample)) and header == "auto":
        notes.append(f"Took line {line} as the header; header= chooses another line.")
    for what, lines in _extras(body, head).items():
        if lines:
            more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
            notes.append(f"Left out line {lines[0]}{more}: {what}.")
            for n in lines:
                body.pop(n, None)
    if not body:
        raise ValueError("The file has no rows of data. It needs a row for each example.")
    width = len(head) or Counter(map(len, body.values())).most_common(1)[0][0]
    uneven = {n: row for n, row in body.items() if len(row) != width}
    notes += _check_widths(uneven, width, rows.sep)
    body.update({n: (row + ("",) * width)[:width] for n, row in uneven.items()})
    return [str(cell).strip() for cell in head or [""] * width], body, notes


def _filled(row: Row) -> list[str]:
    return [text for cell in row if (text := str(cell).strip())]


def _without_hash(row: Row) -> Row:
    return row[1:] if row[0] == "#" and row[1:] and not any(map(is_value, row)) else row


def _is_comment(row: Row) -> bool:
    text = str(row[0])
    return text[:1] == "#" and (text[1:2] == " " or len(row) == 1)


def _is_units(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in _filled(row)) and any(map(is_word, row))


def _first_example(sample: dict[int, Row]) -> int:
    lines = (
        n for n, row in sample.items() if any(map(is_value, row)) or not any(map(is_word, row))
    )
    return next(lines, 1)


def _header_line(sample: dict[int, Row], rows: Rows, header: Header) -> int | None:
    if header == "auto":
        return _find_header({n: row[:SAMPLE] for n, row in sample.items()})
    if header is None or header is False:
        return None
    if header is True or header == 0:
        return next(iter(sample))
    if not isinstance(header, int) or header not in rows.by_line:
        raise ValueError(
            f"header={header!r} is not a line with text on it. Give the number of the line that "
            "holds the names, counted from 1, or None if there is no such line."
        )
    return header


def _find_header(sample: dict[int, Row]) -> int | None:
    """The fullest row above the examples that has words where they have numbers."""
    wide = [row for row in sample.values() if len(_filled(row)) > 1 and not _is_comment(row)]
    columns = list(zip_longest(*wide[len(wide) // 2 :], fillvalue=""))
    numeric = {
        j
        for j, c in enumerate(columns)
        if sum(map(is_value, c)) >= max(1, sum(map(is_word, c)) / 2)
    }
    if not numeric:
        return max(sample, key=lambda n: len(_filled(sample[n])))
    cells = {n: [cell for j, cell in enumerate(row) if j in numeric] for n, row in sample.items()}
    values = {n: sum(map(is_value, row)) for n, row in cells.items()}
    words = {n: sum(map(is_word, row)) for n, row in cells.items()}
    clean = [n for n in sample if values[n] and not words[n] and not _is_comment(sample[n])]
    start = next((n for n in clean if values[n] > len(numeric) / 2), max(sample))
    above = [n for n in sample if n < start]

    labels = [n for n in above if words[n] > values[n] and _filled(sample[n][min(numeric) or 1 :])]
    labels = [n for n in labels if not (_is_comment(sample[n]) and len(sample[n]) != len(columns))]
    labels = [n for n in labels if not (n - 1 in labels and _is_units(sample[n]))]
    if labels:
        fullness = {n: len(set(_filled(sample[n][: len(columns)]))) for n in labels}
        return max(labels, key=lambda n: (not _is_comment(sample[n]), fullness[n], n))
    unsure = [n for n in above if words[n] and not _is_comment(sample[n])]
    if unsure or _counts_up(cells[start], [row for n, row in cells.items() if n > start]):
        line = unsure[-1] if unsure else start
        raise ValueError(
            f"Cannot tell whether line {line}, {_shown(sample[line])}, is the header. "
            f"Pass header={line} if it holds the column names, or header=None if no line does."
        )
    return None


def _counts_up(row: list[object], below: list[list[object]]) -> bool:
    """Whether a row reads 0, 1, … or 2019, 2020, …, as names do, and no row below is like it."""

    def whole(cells: list[object], pattern: str) -> bool:
        return all(re.fullmatch(pattern, str(cell).strip()) for cell in cells)

    if len(row) < 2 or not below:
        return False
    if [str(cell).strip() for cell in row] == [str(j) for j in range(len(row))]:
        return not any(whole(cells[:1], r"\d") for cells in below[:1])
    year = r"(19|20)\d\d"
    return whole(row, year) and not any(whole(cells, year) for cells in below)


def _extras(body: dict[int, Row], head: Row) -> dict[str, list[int]]:
    """The lines under the header that are not examples, by what they are instead."""
    marked = [n for n, row in body.items() if str(row[0])[:1] == "#" or row == head]
    top = dict(islice(body.items(), 1 if head else 0))
    rules = [n for n in top if all(re.fullmatch(r":?[-=]{3,}:?", c) for c in _filled(top[n]))]
    totals, footnotes = [], []
    labels = Counter(row[0] for row in body.values())  # "average" may also be a category
    for n in islice(reversed(body), min(SAMPLE, max(0, len(body) - 1))):
        first, *rest = _filled(body[n])
        if _SUMMARY.fullmatch(first) and (labels[first] < 2 or "total" in first.lower()):
            totals.append(n)
        elif is_word(first) and not any(map(is_value, rest)) and (not rest or ":" in first):
            footnotes.append(n)
        elif not _is_comment(body[n]):
            break
    return {
        "units": [n for n in top if _is_units(top[n])],
        "a ruled line": rules,
        "a comment": [n for n in marked if _is_comment(body[n]) and body[n] != head],
        "the header again": [n for n in marked if body[n] == head],
        "a total or an average": totals[::-1],
        "text below the table": footnotes[::-1],
    }


def _check_widths(uneven: dict[int, Row], width: int, sep: str | None) -> list[str]:
    """Refuses a row whose cells may have slid into the wrong columns."""
    for n, row in uneven.items():
        if _filled(row[width:]) or sep == " ":
            raise ValueError(
                f"Line {n}, {_shown(row)}, has {len(row)} cells and the table has {width} columns. "
                f"Give each column one cell, in quotes if it holds {sep!r}. If the separator or "
                "the header was misjudged, pass sep= or header=."
            )
    short = [n for n, row in uneven.items() if len(row) < width]
    note = f"Took the last cells as missing where a line is short: {len(short):,} in all, from line"
    return [f"{note} {short[0]}."] if short else []


def _shown(row: Row) -> str:
    text = " | ".join(_filled(row))
    return repr(text if len(text) <= 80 else text[:80] + "…")
