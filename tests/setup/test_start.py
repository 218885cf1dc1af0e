import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils import catalog, lab, start

ROOT = Path(__file__).resolve().parents[2]


def write(folder, files):
    for name, text in files.items():
        start.write_whole(folder / name, text.encode())
    return folder


def read(folder):
    paths = folder.rglob("*.ipynb")
    return {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}


def copy(source, folder):
    shipped = {name: text.encode() for name, text in read(source).items()}
    return start.copy_notebooks(shipped, folder)[1]


@pytest.fixture
def source(tmp_path):
    write(tmp_path / "source", {"01_a.ipynb": "a", "02_b.ipynb": "b", "solutions/01_a.ipynb": "s"})
    return tmp_path / "source"


@pytest.fixture
def mine(source, tmp_path):
    copy(source, tmp_path / "mes leçons")
    return tmp_path / "mes leçons"


def test_running_again_keeps_changes_and_restores_what_was_deleted(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    (mine / "02_b.ipynb").unlink()
    copy(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work"}


def test_an_upgrade_replaces_only_untouched_notebooks(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    write(source, {"01_a.ipynb": "a2", "02_b.ipynb": "b2"})
    assert copy(source, mine) == [
        "Updated 02_b.ipynb, which you had not changed.",
        "Kept your 01_a.ipynb. The new version is beside it: 01_a.new.ipynb",
    ]
    copy(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work", "01_a.new.ipynb": "a2"}


def test_a_notebook_of_the_first_zip_is_updated_whenever_it_turns_up(source, mine, monkeypatch):
    first = {"notebooks/01_a.ipynb": start.version_of(b"a0")}
    write(mine, {"first.json": json.dumps(first), "01_a.ipynb": "a0"})
    monkeypatch.setattr(start, "FIRST_ZIP", mine / "first.json")
    assert copy(source, mine) == ["Updated 01_a.ipynb, which you had not changed."]


def test_a_dropped_lesson_goes_unless_it_holds_work(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    for path in source.rglob("01_a.ipynb"):
        path.unlink()
    removed, kept = copy(source, mine)
    assert "Removed solutions/01_a.ipynb" in removed and "Kept your 01_a.ipynb" in kept
    assert read(mine) == {"01_a.ipynb": "my work", "02_b.ipynb": "b"}
    assert copy(source, mine) == []


def test_work_in_the_copy_beside_is_kept_too(source, mine):
    work = {"01_a.ipynb": "my work", "01_a.new.ipynb": "more work"}
    write(mine, work)
    write(source, {"01_a.ipynb": "a3"})
    copy(source, mine)
    assert read(mine) == read(source) | work | {"01_a.new2.ipynb": "a3"}


@pytest.mark.parametrize("record", ["", "[1]", "null", "{}"])
def test_a_damaged_record_loses_no_work(source, mine, record):
    write(mine, {"01_a.ipynb": "my work", start.RECORD: record})
    copy(source, mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work", "01_a.new.ipynb": "a"}


def test_an_untouched_copy_beside_is_updated_where_it_is(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    for version in ("a2", "a3"):
        copy(write(source, {"01_a.ipynb": version}), mine)
    assert read(mine) == read(source) | {"01_a.ipynb": "my work", "01_a.new.ipynb": "a3"}


def test_links_lead_to_the_newest_version_for_as_long_as_it_has_that_name(source, mine):
    write(mine, {"01_a.ipynb": "my work"})
    links = {"02_b.ipynb": "[a](01_a.ipynb#Top)", "solutions/01_a.ipynb": "[a](../01_a.ipynb)"}
    copy(write(source, links | {"01_a.ipynb": "a2"}), mine)
    assert read(mine)["02_b.ipynb"] == "[a](01_a.new.ipynb#Top)"
    assert read(mine)["solutions/01_a.ipynb"] == "[a](../01_a.new.ipynb)"
    write(mine, {"01_a.new.ipynb": "more work"})
    assert copy(source, mine) == [] and ".new" in read(mine)["02_b.ipynb"]
    (mine / "01_a.new.ipynb").replace(mine / "01_a.ipynb")
    assert copy(source, mine) == []
    assert read(mine) == links | {"01_a.ipynb": "more work"}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["work", "release", "forget"]), st.integers(0, 5))))
def test_no_history_loses_work_or_a_new_version(events):
    shipped, work = {"a.ipynb": b"[b](b.ipynb) 0", "b.ipynb": b"0"}, {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        start.copy_notebooks(shipped, folder)
        for step, (event, which) in enumerate(events):
            if event == "work":
                name = sorted(read(folder))[which % len(read(folder))]
                work[name] = f"work {step}"
                write(folder, work)
            elif event == "forget":
                (folder / start.RECORD).unlink()
            else:
                name = sorted(shipped)[which % 2]
                shipped[name] += b"+"
            places, _ = start.copy_notebooks(shipped, folder)
            assert work.items() <= read(folder).items()
            if event == "release":
                assert read(folder)[places[name]].endswith(shipped[name].decode().split()[-1])
            assert start.copy_notebooks(shipped, folder) == (places, [])


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("--port 9000", "regression-course", "--port 9000"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 9000 mine -y", "mine", "--port 9000 -y"),
        ("--port=9000 mine --ip 127.0.0.1", "mine", "--port=9000 --ip 127.0.0.1"),
        ("--copy-only --no-browser mine", "mine", None),
        ("--copy-only --nobrowser mine", "mine", None),
        ("--ServerApp.port 9000 mine", "mine", "--ServerApp.port 9000"),
    ],
)
def test_the_folder_may_stand_among_jupyterlabs_options(
    tmp_path, monkeypatch, words, folder, options
):
    opened, first = [], f"{catalog.folders()[0].name}.ipynb"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "shipped_notebooks", lambda: {first: b"lesson"})
    monkeypatch.setattr(start, "open_lab", lambda *arguments: opened.append(arguments))
    start.main(words.split())
    assert read(tmp_path) == {f"{folder}/{first}": "lesson"}
    assert opened == ([(tmp_path / folder, first, options.split())] if options else [])


def test_a_file_in_place_of_the_folder_is_explained(source):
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
    command = [
        sys.executable,
        "-P",
        lab.__file__,
        "notebooks/a.ipynb",
        "--no-browser",
        f"--port={port}",
    ]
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
    assert "/lab/tree/notebooks/a.ipynb" in url
    assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
    assert "run.py" in [file["name"] for file in files]
    config = page.split('id="jupyter-config-data"')[1].split(">", 1)[1].split("</script>")[0]
    disabled = set(json.loads(config)["disabledExtensions"])
    assert {"@jupyterlab/apputils-extension:announcements", "@jupyter/nbgrader"} <= disabled
