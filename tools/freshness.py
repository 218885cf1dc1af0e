"""Tells, with the standard library alone, whether a notebook is what its lesson now builds."""

import hashlib
from pathlib import Path

from .notebook_files import stored_metadata


def source_digest(files: list[Path]) -> str:
    """The build stores this in a notebook as `source_digest`. Git may change the line endings."""
    digests = (hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")) for path in files)
    return hashlib.sha256(b"".join(sorted(each.digest() for each in digests))).hexdigest()[:16]


def out_of_date(notebook: Path, files: list[Path]) -> bool:
    """Whether the lesson's files have changed, or Jupyter has saved a run over the built one."""
    stored = stored_metadata(notebook)
    saved_by_jupyter = "version" in stored.get("language_info", {})
    return saved_by_jupyter or stored.get("source_digest") != source_digest(files)
