"""The Upload button. It checks a file's size in the page, before Jupyter can drop the message."""

import os
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from course_utils import catalog

JUPYTER_SETTINGS = catalog.PACKAGE / "jupyter"
SCRIPT = """
export default { render({ model, el }) {
  const limit = model.get("limit"), size = `${limit / 1e6} MB`;
  const add = (tag, fields) => el.appendChild(Object.assign(document.createElement(tag), fields));
  const input = add("input", { type: "file", hidden: true });
  const button = add("button", { className: "jupyter-widgets jupyter-button" });
  button.textContent = "Upload";
  button.onclick = () => input.click();
  add("span", { textContent: ` CSV or .xlsx, up to ${size}` });
  const refusal = add("div", { role: "alert" });
  refusal.style = "font-weight: bold; overflow-wrap: anywhere";
  input.onchange = async () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again once it is corrected
    refusal.textContent = "";
    if (!file) return;
    if (file.size > limit) {
      refusal.textContent = `⚠ ${file.name} is larger than the ${size} that an upload may be. ` +
        `Put it beside this notebook, and run cu.explore.workbench(${JSON.stringify(file.name)}) ` +
        "in a cell.";
      return;
    }
    try {
      model.send({ name: file.name }, undefined, [await file.arrayBuffer()]);
    } catch (problem) {
      refusal.textContent = `⚠ ${file.name} was not sent. ${problem.message}`;
    }
  };
} };
"""


def upload_limit() -> int:
    """In bytes. Jupyter drops a larger message unless it has the settings that run.py gives it."""
    settings = os.environ.get("JUPYTER_CONFIG_PATH", "").split(os.pathsep)
    return 50_000_000 if str(JUPYTER_SETTINGS) in settings else 10_000_000


class Upload(anywidget.AnyWidget):
    """Calls `receive` with the name and the content of each file."""

    _esm = SCRIPT
    limit = traitlets.Int().tag(sync=True)

    def __init__(self, receive: Callable[[str, bytes], None]) -> None:
        super().__init__(limit=upload_limit())
        self.receive = receive
        self.on_msg(self._arrived)

    def _arrived(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        self.receive(message["name"], b"".join(buffers))
