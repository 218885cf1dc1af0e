import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tools.bench.memory import kernel_memory


def test_memory_that_a_notebook_frees_shows_only_in_the_peak(tmp_path):
    cell = new_code_cell("kept = b'x' * 100_000_000; len(kept * 2)")
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "big.ipynb")
    memory = kernel_memory(tmp_path / "big.ipynb")
    assert 100 < memory.at_end < 300
    assert 180 < memory.peak - memory.at_end < 220
