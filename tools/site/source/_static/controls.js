// Native inputs that stand in for an explorer's ipywidgets. They carry the widgets' class names,
// so that player.css lays them out.

const courseControls = (() => {
  const PLAY_MS = 200;

  function make(tag, className, ...children) {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  }

  function button(label, onclick, kind = "") {
    return Object.assign(make("button", `jupyter-button ${kind}`, label), { type: "button", onclick });
  }

  // Each control's index, and who wants to hear of a change.
  class State {
    listeners = [];
    constructor(controls) {
      this.start = Object.fromEntries(controls.map(({ id, start }) => [id, start]));
      this.indices = { ...this.start };
    }
    set(changes) { // all at once: a state halfway to a preset may have no frame
      Object.assign(this.indices, changes);
      for (const listener of this.listeners) listener();
    }
    watch(listener) {
      this.listeners.push(listener);
      listener();
    }
  }

  const position = ({ id, stops }, state) => stops.indexOf(state.indices[id]);

  function slider(control, state) {
    const { id, label, stops, texts } = control;
    const input = Object.assign(make("input", ""), { type: "range", max: stops.length - 1 });
    const readout = make("span", "widget-readout");
    input.setAttribute("aria-label", label);
    input.oninput = () => state.set({ [id]: stops[input.value] });
    state.watch(() => {
      input.value = position(control, state);
      readout.textContent = texts[input.value];
      input.setAttribute("aria-valuetext", texts[input.value]);
    });
    const row = make("div", "widget-hslider", make("span", "widget-label", label), input, readout);
    if (control.play) row.append(playButton(control, state));
    return row;
  }

  function playButton(control, state) {
    const { id, stops } = control;
    let timer = null, stepping = false;
    function run(on) {
      clearInterval(timer);
      timer = on ? setInterval(step, PLAY_MS) : null;
      play.textContent = on ? "❚❚" : "▶\uFE0E";
      play.setAttribute("aria-label", on ? "Pause" : "Play");
    }
    function step() {
      const next = (position(control, state) + 1) % stops.length;
      stepping = next < stops.length - 1;
      state.set({ [id]: stops[next] });
      stepping = false;
    }
    const play = button("", () => run(timer === null), "cu-play");
    state.watch(() => stepping || run(false)); // the last stop ends it, and so does the reader's move
    return play;
  }

  function choice({ id, label, stops, texts }, state) {
    const buttons = stops.map((index, i) => {
      const option = button(texts[i], () => state.set({ [id]: index }), "widget-toggle-button");
      state.watch(() => {
        const chosen = option.classList.toggle("mod-active", state.indices[id] === index);
        option.setAttribute("aria-pressed", chosen);
      });
      return option;
    });
    const group = make("div", "widget-toggle-buttons", make("span", "widget-label", label), ...buttons);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    return group;
  }

  function sample(control, state) {
    const next = () => control.stops[(position(control, state) + 1) % control.stops.length];
    return button(control.label, () => state.set({ [control.id]: next() }), "cu-sample");
  }

  function preset([label, indices], state) {
    const go = button(label, () => state.set(indices), "cu-preset");
    const reached = () => Object.entries(indices).every(([id, index]) => state.indices[id] === index);
    state.watch(() => go.classList.toggle("cu-reached", reached()));
    return go;
  }

  // Puts the controls at the top of the figure, and returns their state.
  function add(figure, { controls, presets }) {
    const state = new State(controls), shown = controls.filter(({ stops }) => stops.length);
    const [main, ...others] = shown.filter(({ kind }) => kind !== "Sample")
      .map((control) => (control.kind === "Choice" ? choice : slider)(control, state));
    const buttons = [
      ...presets.map((each) => preset(each, state)),
      ...shown.filter(({ kind }) => kind === "Sample").map((control) => sample(control, state)),
      button("Reset", () => state.set(state.start), "cu-reset"),
    ];
    figure.prepend(
      make("div", "cu-row cu-main", main ?? ""),
      make("div", "cu-row", ...others),
      make("div", "cu-row cu-buttons", ...buttons),
    );
    return state;
  }

  return { add, button, make };
})();
