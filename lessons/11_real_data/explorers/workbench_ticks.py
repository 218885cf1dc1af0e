"""Tick boxes for the columns. They are one widget, since a table may have thousands."""

import anywidget
import traitlets

SCRIPT = """
export default { render({ model, el }) {
  const add = (to, tag, more) => to.appendChild(Object.assign(document.createElement(tag), more));
  const choose = value => { model.set("value", value); model.save_changes(); };
  let boxes = [];
  const mark = () => boxes.forEach(box => box.checked = model.get("value").includes(+box.value));
  const fill = () => {
    el.replaceChildren();
    add(el, "span", { textContent: "inputs" });
    const list = add(el, "div", { role: "group", ariaLabel: "inputs" });
    boxes = model.get("options").map(([name, position, remark]) => {
      const label = add(list, "label", {}), box = add(label, "input", { type: "checkbox" });
      box.value = position;
      box.onchange = () => choose(boxes.filter(each => each.checked).map(each => +each.value));
      add(label, "span", { textContent: name });
      if (remark) add(label, "small", { textContent: remark });
      return box;
    });
    if (boxes.length > 2) {
      for (const [text, pick] of [["All", () => model.get("all")], ["None", () => []]]) {
        const button = add(list, "button", { className: "jupyter-widgets jupyter-button" });
        Object.assign(button, { textContent: text, onclick: () => choose(pick()) });
      }
    }
    mark();
  };
  el.classList.add("cu-ticks");
  model.on("change:options", fill);
  model.on("change:value", mark);
  fill();
} };
"""
STYLE = """
.cu-ticks { display: flex; align-items: baseline; gap: 0.6em; margin: 0.3em 2px; }
.cu-ticks > div { display: flex; flex-wrap: wrap; gap: 0.3em; max-height: 11em; overflow-y: auto; }
.cu-ticks label {
  display: flex; align-items: center; gap: 0.35em; padding: 0.2em 0.7em 0.2em 0.5em;
  border: 1px solid var(--jp-border-color2); border-radius: 1em;
  cursor: pointer; overflow-wrap: anywhere;
}
.cu-ticks label:has(:checked) { border-color: #0072b2; background: #0072b224; }
.cu-ticks input { margin: 0; accent-color: #0072b2; }
.cu-ticks small { font-style: italic; }
.cu-ticks .jupyter-button { height: auto; margin: 0; line-height: 1.7; }
"""


class Ticks(anywidget.AnyWidget):
    """Each option is a name, a position and a remark. `value` and `all` hold positions."""

    _esm, _css = SCRIPT, STYLE
    options = traitlets.List[tuple[str, int, str]]().tag(sync=True)
    value = traitlets.List[int]().tag(sync=True)
    all = traitlets.List[int]().tag(sync=True)  # what the button All ticks
