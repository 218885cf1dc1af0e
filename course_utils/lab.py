"""Open JupyterLab on a notebook. run.py runs this file as a script: lab.py NOTEBOOK OPTIONS."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def lab_options(folder: Path, notebook: str, options: list[str]) -> list[str]:
    """JupyterLab's command line: the course's choices, except where `options` has its own."""
    named = {option.partition("=")[0] for option in options}
    ours = []
    if not named & {"--ServerApp.root_dir", "--notebook-dir"}:
        ours.append(f"--ServerApp.root_dir={folder}")
        if "--LabApp.default_url" not in named:
            ours.append(f"--LabApp.default_url=/lab/tree/{notebook}")
    # The Microsoft Store's Python keeps Jupyter's redirect file where no browser can read it.
    if "WindowsApps" in sys.base_prefix and "--ServerApp.use_redirect_file" not in named:
        ours.append("--ServerApp.use_redirect_file=False")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    return ours + options


def takes_value(option: str) -> bool:
    """Whether JupyterLab reads the next word as this option's value, as after --port."""
    if not option.startswith("-") or "=" in option:
        return False
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    return "." in option or option.lstrip("-") in {*LabApp.aliases, *ServerApp().aliases}


def put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def open_lab(folder: Path, notebook: str, options: list[str]) -> None:
    """Serve `folder` until the user stops JupyterLab. `notebook` is relative to the folder."""
    # This Python's kernel wins over any other that is also called python3.
    put_first("JUPYTER_PATH", Path(sys.prefix) / "share" / "jupyter")
    # The settings there switch off news, update checks and nbgrader's menus.
    put_first("JUPYTER_CONFIG_PATH", PACKAGE / "jupyter")

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_options(folder, notebook, options))


if __name__ == "__main__":
    try:
        open_lab(PACKAGE.parent, sys.argv[1], sys.argv[2:])
    except KeyboardInterrupt:  # pressed while JupyterLab was still starting
        sys.exit(130)
