"""The site command never destroys a user's files."""

import pytest

from tools.lessons import lessons
from tools.site.folder import RECORD, copy_site


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in files}


@pytest.fixture
def site(tmp_path):
    first = write(tmp_path / "first", {"index.html": "1", "old.html": "1", "nb/a.ipynb": "1"})
    copy_site(first, tmp_path / "my site é")
    return tmp_path / "my site é"


@pytest.fixture
def second(tmp_path):
    return write(tmp_path / "second", {"index.html": "2", "new.html": "2", "nb/a.ipynb": "2"})


def test_a_rebuild_replaces_its_own_files_and_keeps_the_users(site, second):
    write(site, {"CNAME": "mine", "nb/b.ipynb": "mine"})
    assert copy_site(second, site) == ["old.html"]
    assert read(site) == read(second) | {"CNAME": "mine", "nb/b.ipynb": "mine"}


def test_an_edited_file_stays_when_the_site_no_longer_has_it(site, second):
    copy_site(second, write(site, {"old.html": "mine"}))
    assert read(site)["old.html"] == "mine"


@pytest.mark.parametrize("name", ["nb/a.ipynb", "new.html"])
def test_a_file_in_the_way_stops_everything(site, second, name):
    before = read(write(site, {name: "mine"}))
    with pytest.raises(FileExistsError, match=name.split("/")[-1]):
        copy_site(second, site)
    assert read(site) == before


def test_building_one_lesson_deletes_no_other(tmp_path, monkeypatch):
    pytest.importorskip("sphinx", reason="the site extra is not installed")
    from tools.site.__main__ import main

    pages = {f"{lesson.name}.html": "page" for lesson in lessons()}
    copy_site(write(tmp_path / "built", pages), tmp_path / "site")
    monkeypatch.setattr("sys.argv", ["site", str(tmp_path / "site"), lessons()[0].number])
    with pytest.raises(SystemExit, match=f"would delete .*{lessons()[-1].name}"):
        main()
    assert read(tmp_path / "site") == pages


@pytest.mark.parametrize("target", [".", "thesis.txt"])
def test_the_command_refuses_what_it_did_not_make(tmp_path, monkeypatch, target):
    pytest.importorskip("sphinx", reason="the site extra is not installed")
    from tools.site.__main__ import main

    write(tmp_path, {"thesis.txt": "mine"})
    monkeypatch.setattr("sys.argv", ["site", str(tmp_path / target)])
    with pytest.raises(SystemExit, match="new or empty folder"):
        main()
    assert read(tmp_path) == {"thesis.txt": "mine"}
