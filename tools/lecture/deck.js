// Steps through the slides that deck.py lays out. A demo's steps are its question, the reveal,
// and then each preset. The address remembers the demo, so a reload comes back to it.

const QUESTION = 0, REVEAL = 1, FIRST_PRESET = 2;
const HINT = "→ next · ← back · ↑ ↓ slider · 1–9 presets · R reset · S new sample · " +
  "Q question · N P next and previous demo · F full screen";

async function render({ model, el }) {
  const demos = await Promise.all(model.get("demos").map(async ({ controls, presets }) => ({
    controls,
    presets,
    models: await Promise.all(controls.map(({ id }) => model.widget_manager.get_model(id))),
  })));
  const slides = await allSlides(demos.length);
  let at = 0, step = QUESTION;

  // The buttons are the presets, then any for a new sample, then Reset.
  const buttons = () => [...slides[at].querySelectorAll(".cu-buttons button")];
  const lastStep = (demo) => REVEAL + demos[demo].presets.length;
  const asking = () => document.body.classList.contains("cu-asking");
  const ask = (on) => document.body.classList.toggle("cu-asking", on);

  function go(demo, newStep) {
    if (!demos[demo]) return;
    [at, step] = [demo, newStep];
    slides.forEach((slide, i) => slide.classList.toggle("cu-current", i === at));
    ask(step === QUESTION);
    model.send({ demo, preset: step - FIRST_PRESET });
    markPreset();
    history.replaceState(null, "", `${location.pathname}#${at + 1}`); // and drop the token
    document.activeElement.blur();
  }

  function forward() {
    if (asking() && step !== QUESTION) ask(false);
    else if (step < lastStep(at)) go(at, step + 1);
    else go(at + 1, QUESTION);
  }

  function back() {
    if (step !== QUESTION) go(at, step - 1);
    else if (at > 0) go(at - 1, lastStep(at - 1));
  }

  function nudge(by) {
    if (asking()) return;
    const [{ id, size }] = demos[at].controls, [main] = demos[at].models;
    // The player fetches frames in advance for the control under the pointer.
    slides[at].querySelector(`.cu-for-${id}`)?.dispatchEvent(new Event("pointerover"));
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
    actions[digit] = () => REVEAL + digit <= lastStep(at) && go(at, REVEAL + digit);
  }

  function press(event) {
    const key = event.key.toLowerCase();
    const forSlider = /^(arrow|home|end)/.test(key) && event.target.closest(".noUi-handle");
    const forButton = key === " " && event.target.closest("button");
    if (!actions[key] || forSlider || forButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation(); // a slider with the focus would take Page Down for itself
    actions[key]();
  }

  window.addEventListener("keydown", press, true);
  for (const control of demos.flatMap(({ models }) => models)) control.on("change:index", markPreset);
  el.className = "cu-keys";
  el.textContent = HINT;
  const remembered = Number(location.hash.slice(1)) - 1;
  go(demos[remembered] ? remembered : 0, QUESTION);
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
