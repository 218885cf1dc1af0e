"""Runs Voilà on a notebook of one cell, in a temporary folder.

Only this computer can connect, and then only with the token: its other users, and the pages open
in its browser, can reach loopback too. Voilà itself refuses to run code sent from a page.
"""

import logging
import secrets
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.utils import run_sync
from jupyter_server import DEFAULT_STATIC_FILES_PATH
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

from course_utils.lab import put_first

from ..lessons import ROOT, Lesson

KERNEL = {"name": "lecture", "display_name": "Lecture", "language": "python"}
CELL = "from tools.lecture.deck import deck\ndeck({numbers})"
WIDGET_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]


class Closed(JupyterHandler):
    """Stands in for the login page. Each start has a new token, so a reload can land here."""

    @allow_unauthenticated
    def get(self) -> None:
        if self.current_user:  # by now the new address has been opened in another tab
            self.redirect("/")
        else:
            self.write(Path(__file__).with_name("closed.html").read_bytes())


class LectureServer(Voila):
    show_in_browser = False

    def load_config_file(self, *args: object, **options: object) -> None:
        """Settings left from another use of Voilà must not open this one to the network."""

    def init_handlers(self) -> list[Any]:
        return [("/log(?:in|out)", Closed), *super().init_handlers()]

    def listen(self) -> None:
        PeriodicCallback(lambda: None, 200).start()  # on Windows, Ctrl+C waits for the loop to wake
        super().listen()

    def stop(self) -> None:
        """Quickly: the page learns of the end only when this process exits."""
        run_sync(self.kernel_manager.shutdown_all)(now=True)
        super().stop()

    def launch_browser(self) -> None:
        """Called once the port is known. Voilà's own leaves the token out."""
        address = f"{self.connection_url}?token={self.token}"
        print(f"The lecture is at {address}\nPress Ctrl+C here to end it.", flush=True)
        if self.show_in_browser:  # by way of a private file, since anyone can read a command line
            page = Path(self.root_dir) / "open.html"
            redirect = f'<meta http-equiv="refresh" content="0;url={address}">'
            page.write_text(redirect, encoding="utf-8")
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def set_xsrf_cookie(request: RequestHandler, **_: object) -> None:
    """A closing page needs this cookie to stop its kernel. Tornado sets it when it is read."""
    request.xsrf_token  # noqa: B018


def settings(port: int) -> Config:
    config = Config()
    config.Voila.update(ip="127.0.0.1", port=port, token=secrets.token_hex(24), open_browser=True)
    config.Voila.tornado_settings = {
        "allow_remote_access": False,  # checks the Host header
        "ws_ping_interval": 0,  # no time-out, so the page survives a closed lid
        "static_path": DEFAULT_STATIC_FILES_PATH,  # or each refusal prints a traceback
    }
    # Tell the page at once that its kernel has died. A new one would not have the page's slides.
    config.KernelRestarter.update(time_to_dead=0.2, restart_limit=0)
    config.IdentityProvider.cookie_options = {"samesite": "Lax"}
    config.Voila.log_level = "ERROR"
    config.VoilaConfiguration.update(
        template="lecture",
        extension_allowlist=WIDGET_EXTENSIONS,
        file_allowlist=[],
        show_tracebacks=True,
        prelaunch_hook=set_xsrf_cookie,
    )
    return config


def write_notebook(chosen: list[Lesson], path: Path) -> None:
    numbers = ", ".join(repr(lesson.number) for lesson in chosen)
    cell = nbformat.v4.new_code_cell(CELL.format(numbers=numbers))
    metadata = {"kernelspec": KERNEL, "title": ", ".join(lesson.title for lesson in chosen)}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), path)


def serve(chosen: list[Lesson], port: int, open_browser: bool) -> None:
    """Serve until Ctrl+C."""
    put_first("JUPYTER_PATH", Path(sys.prefix) / "share" / "jupyter")  # this Python's widgets
    put_first("JUPYTER_PATH", Path(__file__).with_name("jupyter"))  # the template and the kernel
    put_first("PYTHONPATH", ROOT)
    logging.getLogger("tornado.access").setLevel(logging.ERROR)  # an old tab keeps knocking
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        notebook = Path(folder) / "lecture.ipynb"
        write_notebook(chosen, notebook)
        LectureServer.show_in_browser = open_browser
        LectureServer.launch_instance([str(notebook)], config=settings(port))
