"""Times `cu.load_csv` beside pandas, and prints Markdown tables."""

import argparse
import contextlib
import io
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import course_utils as cu

from .fits import Job, heading, peak_megabytes, row, seconds

COLUMNS = ["File", "Rows", "course_utils, ms", "pandas, ms", "Times pandas"]
COLUMNS += ["course_utils, MB", "pandas, MB", "Times pandas"]


def table(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(rng.normal(50, 10, (n, 4)), columns=["x", "a", "b", "y"])


def text_files(n: int) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """What each file is like, its text, and what pandas has to be told in order to read it."""
    clean = table(n)
    short, write = clean.round(2), partial(pd.DataFrame.to_csv, index=False, lineterminator="\n")
    yield "clean, 17 digits", write(clean), {}
    yield "clean, 2 decimals", write(short), {}
    yield "a title", "Results\n\n" + write(short), {"skiprows": 2}
    european = {"sep": ";", "decimal": ","}
    yield "semicolons, decimal commas", write(short, **european), european
    yield "gaps", write(short.mask(clean % 1 < 0.05)), {}
    towns = short.assign(a=np.resize(["Leeds", "York", "Hull"], n))
    yield "a text column", write(towns), {}
    total = f"{short.x.sum():.2f},Total,{short.b.sum():.2f},{short.y.sum():.2f}\n"
    yield "a totals row", write(towns) + total, {}
    hours = pd.date_range("1900-01-01", periods=n, freq="h")
    yield "x is a date", write(short.assign(x=hours)), {"parse_dates": ["x"]}
    yield "x is in dollars", write(short.assign(x=(short.x * 1000).map("${:,.2f}".format))), {}


def compare(name: str, n: int, path: Path, theirs: Job, repeats: int) -> None:
    def ours() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            cu.load_csv(path, "x", "y")

    times = 1000 * seconds([ours, theirs], repeats)
    sizes = peak_megabytes(ours), peak_megabytes(theirs)
    row(name, f"{n:,}", *(f"{v:,.1f}" for a, b in (times, sizes) for v in (a, b, a / b)))


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, timed once")
    turns = {100: 1} if parser.parse_args(argv).quick else {10_000: 21, 1_000_000: 3}
    heading("Loading a file", *COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for n, repeats in turns.items():
            for name, text, told in text_files(n):
                path.write_text(text, encoding="utf-8")
                compare(name, n, path, partial(pd.read_csv, path, **told), repeats)
        n, path = min(turns), path.with_suffix(".xlsx")
        table(n).to_excel(path, index=False)
        compare("a workbook", n, path, partial(pd.read_excel, path), min(turns.values()))


if __name__ == "__main__":
    main(sys.argv[1:])
