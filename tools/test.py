"""Run the tests, and every notebook under nbval. Other arguments go to pytest.

With no path, tests/, lessons/ and notebooks/ run on two workers, and then the browser tests alone.
With a path or `-m`, pytest runs once on what was asked for.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
NBVAL = [
    "--nbval",
    "--nbval-current-env",
    "--nbval-cell-timeout=120",
    f"--nbval-sanitize-with={ROOT / 'tests' / 'nbval_sanitize.cfg'}",
]
# A notebook's cells share a kernel, so each file must stay on one worker, in order.
WORKERS = ["--numprocesses=2", "--dist=loadfile"]
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


def pytest_runs(arguments: list[str]) -> list[list[str]]:
    """The arguments of each pytest run."""
    tests, notebooks = [str(ROOT / "tests"), str(ROOT / "lessons")], str(ROOT / "notebooks")
    if any(names_tests(word) for word in without_option_values(arguments)):
        return [[*NBVAL, *arguments]]
    if any(word.startswith("-m") for word in arguments):
        return [[*NBVAL, *tests, notebooks, *arguments]]
    return [
        [*NBVAL, *WORKERS, "-m", "not browser", *tests, notebooks, *arguments],
        ["-m", "browser", *tests, *arguments, "--numprocesses=0"],
    ]


def without_option_values(arguments: list[str]) -> list[str]:
    """Leave out the `tools` of `-k tools`, which is not meant as a path."""
    takes_value = {"-k", "-m", "--ignore", "--deselect", "--basetemp", "--junitxml", "--cov"}
    before = ["", *arguments]
    return [word for i, word in enumerate(arguments) if before[i] not in takes_value]


def names_tests(word: str) -> bool:
    return not word.startswith("-") and os.path.exists(word.partition("::")[0])


def overall(codes: list[int]) -> int:
    """The first failure. A run that selects nothing is one only if they all select nothing."""
    ran = [code for code in codes if code != pytest.ExitCode.NO_TESTS_COLLECTED]
    return next((code for code in ran if code), 0) if ran else codes[0]


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python run.py test",
        usage="%(prog)s [PYTEST ARGS]",
        description=__doc__,
        allow_abbrev=False,
    )
    _, arguments = parser.parse_known_args(arguments)
    command = [sys.executable, "-P", "-m", "pytest", "-c", str(ROOT / "pyproject.toml"), "-ra"]
    codes = []
    for run in pytest_runs(arguments):
        try:
            codes.append(subprocess.run([*command, *run], env=os.environ | ONE_THREAD).returncode)
        except KeyboardInterrupt:
            return 130
    code = overall(codes)
    if code and len(codes) > 1:
        print("FAILED: see the summaries of both runs above.")
    return code


if __name__ == "__main__":
    sys.exit(main())
