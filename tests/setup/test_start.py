import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from course_utils import lab, start

ROOT = Path(__file__).resolve().parents[2]


def write(folder, files):
    for name, text in files.items():
        start.write_whole(folder / name, text.encode())


def read(folder):
    paths = folder.rglob("*.ipynb")
    return {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}


@pytest.fixture
def source(tmp_path):
    write(tmp_path / "source", {"01_a.ipynb": "a", "02_b.ipynb": "b", "solutions/01_a.ipynb": "s"})
    return tmp_path / "source"


@pytest.fixture
def mine(source, tmp_path):
    start.copy_notebooks(source, tmp_path / "mes leçons")
    return tmp_path / "mes leçons"


def test_running_again_keeps_changes_and_restores_what_was_deleted(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    (mine / "02_b.ipynb").unlink()
    start.copy_notebooks(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work"}


def test_an_upgrade_replaces_only_untouched_notebooks(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    write(source, {"01_a.ipynb": "a2", "02_b.ipynb": "b2"})
    assert start.copy_notebooks(source, mine) == [
        "Kept your 01_a.ipynb. The new version is beside it: 01_a.new.ipynb",
        "Updated 02_b.ipynb, which you had not changed.",
    ]
    start.copy_notebooks(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work", "01_a.new.ipynb": "a2"}


def test_work_in_the_copy_beside_is_kept_too(source, mine):
    work = {"01_a.ipynb": "my work", "01_a.new.ipynb": "more work"}
    write(mine, work)
    write(source, {"01_a.ipynb": "a3"})
    start.copy_notebooks(source, mine)
    assert read(mine) == read(source) | work | {"01_a.new2.ipynb": "a3"}


@pytest.mark.parametrize("record", ["", "[1]", "null", "{}"])
def test_a_damaged_record_loses_no_work(source, mine, record):
    write(mine, {"01_a.ipynb": "my work", start.RECORD: record})
    start.copy_notebooks(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work", "01_a.new.ipynb": "a"}


def test_options_go_to_jupyterlab_and_are_not_taken_for_the_folder(source, tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "shipped_notebooks", lambda: source)
    monkeypatch.setattr(start, "open_lab", lambda *arguments: opened.append(arguments))
    start.main(["--port", "9000"])
    start.main(["--copy-only", "other"])
    assert opened == [(tmp_path / "regression-course", lab.FIRST_LESSON, ["--port", "9000"])]
    assert read(tmp_path / "other") == read(source)
    with pytest.raises(SystemExit, match="Could not copy"):
        start.main([str(source / "01_a.ipynb")])


@pytest.mark.parametrize("user, allowed", [(0, True), (1000, False)])
def test_allow_root_is_passed_only_as_root(monkeypatch, user, allowed):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert ("--allow-root" in lab.lab_options(Path("x"), "a.ipynb", [])) == allowed


@pytest.mark.parametrize("folder, direct", [("WindowsApps", True), ("Python311", False)])
def test_the_stores_python_opens_the_browser_without_a_redirect_file(monkeypatch, folder, direct):
    monkeypatch.setattr(sys, "base_prefix", rf"C:\Program Files\{folder}\Python")
    options = lab.lab_options(Path("x"), "a.ipynb", [])
    assert ("--ServerApp.use_redirect_file=False" in options) == direct


def test_the_set_up_check_prints_into_a_windows_pipe():
    command = [sys.executable, "-c", "import course_utils; course_utils.check_setup()"]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"are ready" in subprocess.check_output(command, env=variables, cwd=ROOT)


def test_jupyterlab_opens_the_first_lesson_with_its_own_kernel_and_no_news(tmp_path):
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    write(tmp_path, {"kernels/python3/kernel.json": json.dumps(other)})
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folders = ["JUPYTER_PATH", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]
    variables = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"JUPYTER_TOKEN": "secret"}
    command = [sys.executable, "-P", lab.__file__, "--no-browser", f"--port={port}"]
    client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    client.addheaders = [("Authorization", "token secret")]

    def get(path):
        with client.open(f"http://127.0.0.1:{port}{path}", timeout=60) as response:
            return response.url, response.read().decode("utf-8")

    server = subprocess.Popen([*command, "--ip=127.0.0.1"], env=variables, cwd=tmp_path)
    try:
        for _ in range(600):
            assert server.poll() is None
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        url, page = get("/")
        kernels = json.loads(get("/api/kernelspecs")[1])["kernelspecs"]
        files = json.loads(get("/api/contents")[1])["content"]
    finally:
        server.terminate()
        server.wait()
    assert "/lab/tree/notebooks/00_start_here.ipynb" in url
    assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
    assert "run.py" in [file["name"] for file in files]
    config = page.split('id="jupyter-config-data"')[1].split(">", 1)[1].split("</script>")[0]
    disabled = set(json.loads(config)["disabledExtensions"])
    assert {"@jupyterlab/apputils-extension:announcements", "@jupyter/nbgrader"} <= disabled
