"""Finds packages that are missing or too old, before a lesson trips over them."""

import sys
from importlib import metadata

# What the lessons import, with the bounds of pyproject.toml.
OLDEST = {
    "anywidget": "0.9.13",
    "beautifulsoup4": "4.12.3",
    "ipywidgets": "8.1.7",
    "matplotlib": "3.10.7",
    "numpy": "2.1.3",
    "openpyxl": "3.1.5",
    "pandas": "2.2.3",
    "scikit-learn": "1.7.0",
    "scipy": "1.14.1",
}


def check_setup() -> None:
    """Say that all is well, or what is wrong and the command that mends it."""
    faults = {name: fault for name in OLDEST if (fault := _fault(name))}
    if not faults:
        say("✓ Python and the course's packages are ready.")
        return
    wanted = " ".join(f'"{name}>={OLDEST[name]}"' for name in faults)
    say(
        *faults.values(),
        "Run this in a terminal (in PowerShell, put & in front), then restart JupyterLab:",
        f'    "{sys.executable}" -m pip install {wanted}',
    )


def say(*lines: str) -> None:
    """Print, with a ? for each character that the output lacks, as a pipe on Windows lacks ✓."""
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), flush=True)


def _fault(name: str) -> str | None:
    from packaging.version import Version

    try:
        found = metadata.version(name)
    except metadata.PackageNotFoundError:
        return f"✗ {name} is not installed."
    if Version(found) < Version(OLDEST[name]):
        return f"✗ {name} {found} is too old: the course needs {OLDEST[name]} or newer."
    return None
