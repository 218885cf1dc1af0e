import nbformat
import pytest

import tools.build
import tools.lessons
from tools.build import build, worked_in
from tools.lessons import Lesson

SOURCE = """# 99 · Tiny

```python
import course_utils as cu
cu.explore.overshoot()
```

```python tags=["unstored"]
import time
time.time()
```

```python
# exercise: step_limit
```
"""


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tools.lessons.ROOT))
    for module in (tools.build, tools.lessons):
        monkeypatch.setattr(module, "ROOT", tmp_path)
    (tmp_path / "99_tiny.md").write_text(SOURCE, encoding="utf-8")
    return Lesson(tmp_path / "99_tiny.md")


def test_a_build_gives_the_same_bytes_and_spares_a_students_work(tiny):
    path = tiny.notebook_path()
    build([tiny])
    first = path.read_bytes()
    build([tiny])
    assert path.read_bytes() == first
    assert b"widget-view" not in first

    notebook = nbformat.read(path, 4)
    notebook.cells[-1].source += "  # mine"
    nbformat.write(notebook, path)
    with pytest.raises(SystemExit, match="99_tiny.ipynb"):
        build([tiny])
    assert b"# mine" in path.read_bytes()


@pytest.mark.parametrize("content", [b"", b"{", b"{}", b"\xff\xfe"])
def test_a_damaged_notebook_counts_as_work(tmp_path, content):
    (tmp_path / "x.ipynb").write_bytes(content)
    assert worked_in(tmp_path / "x.ipynb")
