// Steps through the slides that deck.py lays out. A demo's steps are its question, the reveal,
// and then each preset. The address remembers the demo, so a reload comes back to it.

const QUESTION = 0, REVEAL = 1, FIRST_PRESET = 2;
const HINT = "→ next · ← back · ↑ ↓ slider · 1–9 presets · R reset · S new sample · " +
  "Q question · N P next and previous demo · F full screen";
const RESUME_MS = 30 * 60 * 1000; // after a lecture stops, a new tab opens at its demo for this long

async function render({ model, el }) {
  const manager = model.widget_manager, find = (ids) => Promise.all(ids.map((id) => manager.get_model(id)));
  const demos = await Promise.all(model.get("demos").map(async (demo) => ({
    ...demo,
    models: await find(demo.controls.map(({ id }) => id)),
    plays: await find(demo.plays),
  })));
  const slides = await allSlides(demos.length);
  let at = 0, step = QUESTION;

  // The buttons are the presets, then any for a new sample, then Reset.
  const buttons = () => [...slides[at].querySelectorAll(".cu-buttons button")];
  const lastStep = (demo) => REVEAL + demos[demo].presets.length;
  const asking = () => document.body.classList.contains("cu-asking");
  const ask = (on) => document.body.classList.toggle("cu-asking", on);

  const pause = () => demos[at].plays.forEach((play) => play.pause());
  // The player fetches frames in advance for what is under the pointer.
  const pointAt = (element) => element?.dispatchEvent(new Event("pointerover"));

  // Where the controls are after stepping through a demo from its start.
  function scripted(demo, upTo) {
    const { opening, presets } = demos[demo];
    const apply = (indices, preset) => indices.map((index, i) => preset[i] ?? index);
    return presets.slice(0, Math.max(0, upTo - REVEAL)).reduce(apply, opening);
  }

  function go(demo, newStep, indices = demos[demo] && scripted(demo, newStep)) {
    pause();
    if (!demos[demo]) return;
    [at, step] = [demo, newStep];
    slides.forEach((slide, i) => slide.classList.toggle("cu-current", i === at));
    ask(step === QUESTION);
    setTogether(demos[at].models, indices);
    markPreset();
    history.replaceState(null, "", `${location.pathname}#${at + 1}`); // and drop the token
    document.activeElement.blur();
    pointAt(buttons()[step - REVEAL]);
  }

  // As its button does, this leaves alone the controls that the preset does not name.
  const goToPreset = (number) => go(at, FIRST_PRESET + number, demos[at].presets[number]);

  function forward() {
    if (step === QUESTION) go(at, REVEAL);
    else if (asking()) ask(false);
    else if (step < lastStep(at)) goToPreset(step - REVEAL);
    else go(at + 1, QUESTION);
  }

  function back() {
    if (step !== QUESTION) go(at, step - 1);
    else if (at > 0) go(at - 1, lastStep(at - 1));
  }

  // The keys go on from a preset, or from Reset, that was clicked.
  function followClick({ target }) {
    const number = buttons().indexOf(target.closest("button"));
    if (number === buttons().length - 1) step = REVEAL;
    else if (demos[at].presets[number]) step = FIRST_PRESET + number;
  }

  function nudge(by) {
    if (asking()) return;
    const [{ id, size }] = demos[at].controls, [main] = demos[at].models;
    pause();
    pointAt(slides[at].querySelector(`.cu-for-${id}`));
    main.set("index", Math.max(0, Math.min(size - 1, main.get("index") + by)));
    main.save_changes();
  }

  function markPreset() {
    const { presets, models } = demos[at];
    presets.forEach((preset, i) => {
      const chosen = preset.every((index, j) => index === null || index === models[j].get("index"));
      buttons()[i].setAttribute("aria-pressed", chosen);
    });
  }

  const actions = {
    pagedown: forward, arrowright: forward, " ": forward,
    pageup: back, arrowleft: back,
    arrowup: () => nudge(1),
    arrowdown: () => nudge(-1),
    n: () => go(at + 1, QUESTION),
    p: () => go(at - 1, QUESTION),
    home: () => go(0, QUESTION),
    end: () => go(demos.length - 1, QUESTION),
    r: () => go(at, REVEAL),
    s: () => buttons().slice(demos[at].presets.length, -1)[0]?.click(),
    q: () => (step === QUESTION ? forward() : ask(!asking())),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    escape: () => document.activeElement.blur(),
  };
  for (let digit = 1; digit <= 9; digit++) {
    actions[digit] = () => REVEAL + digit <= lastStep(at) && goToPreset(digit - 1);
  }

  function press(event) {
    const key = event.key.toLowerCase();
    const forSlider = /^(arrow|home|end)/.test(key) && event.target.closest(".noUi-handle");
    const typed = event.target.isContentEditable && !/^(page|escape)/.test(key);
    if (!actions[key] || forSlider || typed || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation(); // a slider with the focus would take Page Down for itself
    if (event.type === "keydown") actions[key]();
  }

  // A button with the focus would take the release of Space for a click.
  for (const type of ["keydown", "keyup"]) window.addEventListener(type, press, true);
  window.addEventListener("click", followClick, true);
  for (const control of demos.flatMap(({ models }) => models)) control.on("change:index", markPreset);
  el.className = "cu-keys";
  el.textContent = HINT;
  const left = placeAtLastStop(manager.kernel, () => at);
  const remembered = location.hash ? Number(location.hash.slice(1)) - 1 : left;
  go(demos[remembered] ? remembered : 0, QUESTION);
}

// No listener hears of a control's move until all have moved, so no half-way picture is drawn.
function setTogether(models, indices) {
  const moving = [...models.entries()].filter(([i, each]) => ![null, each.get("index")].includes(indices[i]));
  for (const [i, each] of moving) each.set("index", indices[i], { silent: true });
  for (const [i, each] of moving) {
    each.trigger("change:index", each, indices[i], {}).trigger("change", each, {});
    each.save_changes();
  }
}

// A lecture that is started again opens in a new tab, whose address names no demo.
function placeAtLastStop(kernel, place) {
  const key = `lecture: ${document.title}`, stop = JSON.parse(localStorage.getItem(key));
  localStorage.removeItem(key);
  let leaving = false; // closing the page cuts the connection too
  window.addEventListener("beforeunload", () => { leaving = true; });
  kernel.connectionStatusChanged.connect((_, status) => {
    if (status === "connected" || leaving) return;
    localStorage.setItem(key, JSON.stringify({ demo: place(), time: Date.now() }));
    leaving = true; // its tries to reconnect are no news
  });
  return Date.now() - stop?.time < RESUME_MS ? stop.demo : 0;
}

// Widgets reach the page in no fixed order.
async function allSlides(count) {
  while (document.querySelectorAll(".cu-slide .cu-buttons").length < count) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return [...document.querySelectorAll(".cu-slide")];
}

// Not awaited: the slides that it waits for join the page together with this widget.
export default { render: (context) => void render(context) };
