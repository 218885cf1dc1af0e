"""A cell's two outputs: a live widget, and a stored picture for when no kernel is behind it."""

from base64 import b64encode
from html import escape
from uuid import uuid4

import ipywidgets as widgets
from IPython.display import display

from .lifetime import close_tree, close_with_cell
from .player import png_url

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ADVICE = "This is a stored picture. To move its controls, choose Run ▸ Run All Cells."
# In a reopened notebook, JupyterLab writes an error where the widget was, just above the picture.
HIDE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .cu-stored) > .lm-Panel:not(:has(> .lm-Widget))"
    " { display: none; }</style>"
)


def stored_output(png: bytes, caption: str, alt: str) -> dict[str, str]:
    headline, _, detail = escape(caption).partition("\n")
    page = (
        '<div class="cu-stored"><div style="overflow-x: auto">'  # too narrow, and it scrolls
        f'<img src="{png_url(png)}" alt="{escape(alt)}" width="960" style="min-width: 540px"></div>'
        f"<p><b>{headline}</b><br>{detail}</p><p><i>{ADVICE}</i></p>{HIDE_LOST_WIDGET}</div>"
    )
    return {"text/html": page, "image/png": b64encode(png).decode(), "text/plain": caption}


def display_live(widget: widgets.Widget, stored: dict[str, str]) -> None:
    """Show `widget` for as long as it lives, and after that an explorer's `stored_picture()`."""
    name = f"cu-still-{uuid4().hex}"
    hider = widgets.HTML(f"<style>.{name} {{ display: none; }}</style>", layout={"display": "none"})
    box = widgets.VBox([widget, hider]).add_class("cu-live")

    def close() -> None:
        box.children = [hider]  # the widget may be on show elsewhere too
        close_tree(box)

    close_with_cell(close)
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    display({WIDGET_VIEW: view}, raw=True)
    display(stored | {"text/html": f'<div class="{name}">{stored["text/html"]}</div>'}, raw=True)
