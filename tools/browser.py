"""Real JupyterLab in real Chromium, for the tests, the benchmark and screenshots."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import nbformat

from .build import KERNEL
from .lessons import ROOT

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Locator, Page

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
READY = """window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'
    && !document.getElementById('jupyterlab-splash')"""


def find_chromium() -> str | None:
    """The browser named by the variable CHROMIUM, or one on the PATH."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@dataclass
class Lab:
    """A running JupyterLab, which serves the scratch folder `folder`."""

    folder: Path
    url: str
    token: str

    def write(self, *sources: str) -> str:
        """Make a notebook of these code cells, and return its name."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.folder / name)
        return name

    def copy(self, notebook: Path) -> str:
        shutil.copy(notebook, self.folder)
        return notebook.name

    def address(self, name: str) -> str:
        """Where to open a notebook, in a workspace of its own."""
        return f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}"


@contextmanager
def jupyterlab() -> Iterator[Lab]:
    """Start JupyterLab on loopback, apart from the user's own settings and files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        (home / "files").mkdir()
        for plugin, values in SETTINGS.items():
            path = home / f"CONFIG/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        env = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        env |= {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
        env |= {"PYTHONPATH": str(ROOT)}  # the benchmark's notebooks import from tools
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={20000 + secrets.randbelow(10000)}"]
        command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        log = home / "log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, cwd=home / "files", env=os.environ | env, stdout=output, stderr=output
            )
        try:
            while not (url := re.search(rb"http://127.0.0.1:\d+/", log.read_bytes())):
                if server.poll() is not None:
                    raise RuntimeError(log.read_text(encoding="utf-8"))
                time.sleep(0.1)
            yield Lab(home / "files", url[0].decode(), token)
        finally:
            server.terminate()
            server.wait(60)


@contextmanager
def notebook_page(
    browser: "Browser",
    lab: Lab,
    name: str,
    watch: Callable[["Page"], None] | None = None,
    **options: Any,
) -> Iterator["Page"]:
    """The notebook, ready to run. `watch` sees the page before it loads; the kernel stops after."""
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 900}, **options})
    page.set_default_timeout(60_000)
    if watch:
        watch(page)
    try:
        page.goto(lab.address(name))
        page.wait_for_function(READY)
        yield page
    finally:
        page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        page.context.close()


def command(page: "Page", name: str, **args: Any) -> None:
    """Run a JupyterLab command, such as "notebook:run-all-cells", and wait for its end."""
    page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a).then(() => null)", [name, args])


def move_slider(explorer: "Locator", position: int = 0, key: str = "ArrowRight") -> None:
    """Press a key on one of an explorer's sliders, and wait until its frame has changed."""
    before = explorer.locator(".cu-picture").get_attribute("data-frame")
    explorer.locator(".noUi-handle").nth(position).press(key)
    explorer.locator(f'.cu-picture[data-frame]:not([data-frame="{before}"])').wait_for()
