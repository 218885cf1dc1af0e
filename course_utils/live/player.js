// Shows the frame that belongs to the controls' values, and fetches its neighbours in advance.
// Python draws every frame (player.py). A frame's key is the controls' indices, such as "3,0,12".

const CACHE_SIZE = 400; // frames; the least recently shown go first
const REACH = 100; // stops fetched on each side of a control's value
const BATCH = 8;
const PATIENCE_MS = 3000; // after this, a request counts as lost

// The picture lives in a shadow root, which keeps its ids and styles apart from the page's.
const PAGE = `<style>
  .stage { position: relative; contain: strict; background: white; border-radius: 4px; }
  img, .marks, svg { position: absolute; inset: 0; width: 100%; height: 100%; }
  .error { position: relative; margin: 0; padding: .5em; background: #fde8e4; color: #7a1500; }
  .caption { min-height: var(--cu-caption-height, 4.2em); margin: .4em 0 0; line-height: 1.4; white-space: pre-line; }
  b { display: block; }
</style>
<div class="stage" part="stage"><img part="backdrop"><div class="marks" aria-hidden="true"></div><p class="error" role="alert" hidden></p></div>
<p class="caption" part="caption" aria-live="polite"><b part="headline"></b><span></span></p>`;

function makeScreen(model, el) {
  const host = el.appendChild(document.createElement("div"));
  host.className = "cu-picture";
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = PAGE;
  const [stage, image, marks, error, caption, headline, detail] =
    [".stage", "img", ".marks", ".error", ".caption", "b", "span"].map((s) => root.querySelector(s));
  stage.style.aspectRatio = model.get("shape").join("/");
  Object.assign(image, { src: model.get("backdrop"), alt: model.get("alt") });
  el.appendChild(document.createElement("style")).textContent =
    `.${model.get("still_class")} { display: none; }`;

  // The caption grows if it must but never shrinks, so the page below it holds still.
  let width = 0;
  new ResizeObserver(([{ contentRect: box }]) => requestAnimationFrame(() => {
    caption.style.minHeight = box.width === width ? `${box.height}px` : "";
    width = box.width;
  })).observe(caption);

  return (key, frame) => {
    if (host.dataset.frame === key) return;
    const [first, ...rest] = (frame.caption ?? "").split("\n");
    marks.innerHTML = frame.svg ?? "";
    headline.textContent = first;
    detail.textContent = rest.join("\n");
    error.hidden = !frame.error;
    error.textContent = frame.error ?? "";
    host.dataset.frame = key;
  };
}

async function render({ model, el }) {
  const specs = model.get("controls");
  const controls = await Promise.all(specs.map(({ id }) => model.widget_manager.get_model(id)));
  const paint = makeScreen(model, el);
  const cache = new Map();
  const askedAt = { now: null, ahead: null }; // one request at a time in each lane: no backlog
  let aimedAt = -1; // the control under the pointer or the focus

  const indices = () => controls.map((control) => control.get("index"));

  function keep(frames) {
    for (const [key, frame] of Object.entries(frames)) {
      cache.delete(key);
      cache.set(key, frame);
    }
    while (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value);
  }

  function ask(lane, keys) {
    const waiting = askedAt[lane] !== null && performance.now() - askedAt[lane] < PATIENCE_MS;
    if (waiting || !keys.length) return;
    askedAt[lane] = performance.now();
    model.send({ lane, keys });
  }

  function missingNeighbours() {
    const keys = [], here = indices();
    for (let step = 1; aimedAt >= 0 && step <= REACH && keys.length < BATCH; step++) {
      for (const index of [here[aimedAt] + step, here[aimedAt] - step]) {
        const key = here.map((value, i) => (i === aimedAt ? index : value)).join();
        if (index >= 0 && index < specs[aimedAt].size && !cache.has(key)) keys.push(key);
      }
    }
    return keys;
  }

  function update() {
    const key = indices().join(), frame = cache.get(key);
    if (!frame) return ask("now", [key]); // the old picture stays until it comes
    keep({ [key]: frame });
    paint(key, frame);
    ask("ahead", missingNeighbours());
  }

  function receive({ lane, frames }) {
    askedAt[lane] = null;
    keep(frames);
    // In a drag that outruns the kernel, a frame just passed is better than a frozen picture.
    if (lane === "now" && !cache.has(indices().join())) paint(...Object.entries(frames)[0]);
    update();
  }

  function aim({ target }) {
    const controlAt = (node) => specs.findIndex(({ id }) => node?.closest?.(`.cu-for-${id}`));
    const before = aimedAt;
    aimedAt = controlAt(target) >= 0 ? controlAt(target) : controlAt(document.activeElement);
    if (aimedAt !== before) update();
  }

  const takeDrawn = () => { keep(model.get("drawn")); update(); };
  const events = ["pointerover", "focusin", "keydown"];
  model.on("msg:custom", receive);
  model.on("change:drawn", takeDrawn);
  for (const control of controls) control.on("change:index", update);
  for (const event of events) document.addEventListener(event, aim, true);
  takeDrawn();

  return () => {
    for (const control of controls) control.off("change:index", update);
    for (const event of events) document.removeEventListener(event, aim, true);
  };
}

export default { render };
