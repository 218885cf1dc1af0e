"""Real JupyterLab in a real browser, for the tests, the benchmark and screenshots.

A test takes these as fixtures from tests/conftest.py. `browser` is Chromium, and `each_browser`
runs the test in Chromium and then in Firefox:

    def test_a_figure(each_browser, lab, axe):
        with notebook_page(each_browser, lab, lab.write(CODE)) as page:
            ...
            assert axe(page.locator(".cu-explorer")) == []
            assert_no_error_text(page)
"""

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
    from playwright.sync_api import Browser, Locator, Page, Playwright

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
AXE_VERSION = "4.14.1"
# Looks inside shadow roots too. A notebook's own code and prose may speak of errors.
ERROR_TEXT = r"""() => {
    const words = /\b[A-Z]\w*Error\b|Traceback|Error displaying|model not found|Loading widget|[Jj]ava[Ss]cript [Ee]rror|Failed to (load|create)/;
    const found = [];
    const visit = (node) => {
        if (node.matches?.(".jp-InputArea, script, style")) return;
        if (node.checkVisibility?.({ visibilityProperty: true, opacityProperty: true })) {
            const own = [...node.childNodes].map((child) => child.data ?? "").join("");
            if (words.test(own)) found.push(own.trim());
            const icon = getComputedStyle(node, "::before");
            const broken = icon.content !== "none" && icon.display !== "none";
            if (broken && node.matches(".jupyter-widgets-disconnected")) found.push("a broken link");
        }
        [...node.children, ...(node.shadowRoot?.children ?? [])].forEach(visit);
    };
    visit(document.body);
    return found;
}"""  # noqa: E501
RUN_AXE = """async (part) => (await axe.run(part)).violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ html }) => `${id}: ${help}: ${html.slice(0, 200)}`))"""

_drivers: list["Playwright"] = []


class Missing(RuntimeError):
    """Something is not installed. The message says what; a test skips with it."""


def find_chromium() -> str | None:
    """The browser named by the variable CHROMIUM, or one on the PATH."""
    return _find(os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")


def _find(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def _playwright() -> Iterator["Playwright"]:
    """A thread can run only one, so a second browser shares the first one's."""
    from playwright.sync_api import sync_playwright

    if _drivers:
        yield _drivers[0]
        return
    with sync_playwright() as driver:
        _drivers.append(driver)
        try:
            yield driver
        finally:
            _drivers.clear()


@contextmanager
def chromium() -> Iterator["Browser"]:
    with _playwright() as driver:
        yield driver.chromium.launch(executable_path=find_chromium(), args=QUIET)


@contextmanager
def firefox() -> Iterator["Browser"]:
    """The stock Firefox named by the variable FIREFOX, or one on the PATH, over WebDriver BiDi.

    Locators, keys, the mouse and screenshots work as in Chromium. CDP sessions do not.
    """
    from playwright.sync_api import Error

    if not (path := _find(os.environ.get("FIREFOX", "firefox-esr"), "firefox")):
        raise Missing("no Firefox on the PATH or in the variable FIREFOX")
    with (
        _playwright() as driver,
        driver.firefox.launch(channel="moz-firefox", executable_path=path) as browser,
    ):
        try:
            browser.new_context().close()
        except Error as error:  # Playwright 1.65 sends a command that Firefox 153 does not know
            raise Missing(f"this Firefox needs playwright==1.64.1: {error.message}") from error
        yield browser


def axe_script() -> str:
    """The source of axe-core, which npm fetches into build/ on first use."""
    folder = ROOT / "build" / f"axe-{AXE_VERSION}"
    script = folder / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        if not (npm := shutil.which("npm")):
            raise Missing("no npm on the PATH to install axe-core")
        install = [npm, "install", "--ignore-scripts", "--no-audit", "--prefix", str(folder)]
        done = subprocess.run([*install, f"axe-core@{AXE_VERSION}"], capture_output=True)
        if done.returncode:
            raise Missing(f"npm could not install axe-core: {done.stderr.decode(errors='replace')}")
    return script.read_text(encoding="utf-8")


def accessibility_faults(part: "Locator") -> list[str]:
    """What axe-core finds in one element and its shadow roots. Tests use the fixture `axe`."""
    part.page.evaluate(f"() => {{ {axe_script()} }}")
    faults: list[str] = part.evaluate(RUN_AXE)
    return faults


def assert_no_error_text(page: "Page") -> None:
    """Fail if a person could see an exception, a widget's error or its broken-link icon."""
    found = page.evaluate(ERROR_TEXT)
    assert not found, f"The page shows: {found}"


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
