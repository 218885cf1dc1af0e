// The picture and its caption. They live in a shadow root, which keeps the frames' ids and styles
// apart from the page's. Boxes are [left, top, width, height], in the figure's points.

const SMALLEST_SCALE = 0.85; // pixels to a point; below it, the panels stack

const PICTURE = `<style>
  .stage { position: relative; container-type: size; contain: strict; aspect-ratio: var(--across) / var(--down); background: white; border-radius: 4px; }
  .sheet, img, .marks, svg, .over { position: absolute; inset: 0; width: 100%; height: 100%; }
  .whole .sheet { width: min(100cqw, 100cqh * var(--across) / var(--down)); height: auto; aspect-ratio: var(--across) / var(--down); margin: auto; }
  .sheet { container-type: inline-size; }
  .marks { contain: strict; pointer-events: none; }
  .stacked { container-type: normal; contain: content; aspect-ratio: auto; padding: .2em 0; }
  .stacked :is(.panels, .keys) { display: flex; flex-wrap: wrap; justify-content: center; align-items: start; }
  .keys { gap: 2px 12px; }
  .tile { position: relative; width: calc(var(--w) * 1px); max-width: 100%; aspect-ratio: var(--w) / var(--h); overflow: clip; }
  .panels .tile { flex: var(--w) 0 calc(var(--w) * .78px); max-width: min(100%, var(--w) * 1px); }
  .tile .sheet { left: calc(-100% * var(--x) / var(--w)); top: calc(-100% * var(--y) / var(--h)); width: calc(100% * var(--across) / var(--w)); height: calc(100% * var(--down) / var(--h)); }
  .over { pointer-events: none; }
  .over p { position: sticky; top: 7em; width: fit-content; margin: .5em auto; padding: .5em .9em; border: 2px solid; border-radius: 6px; line-height: 1.35; }
  .over p:empty { margin: 0; padding: 0; border: 0; }
  .error { background: #fde8e4; color: #7a1500; }
  .notice { background: #fff3cd; color: #4d3800; font-weight: 600; }
  :host([data-stale]) :is(img, .marks, .caption) { opacity: .3; filter: grayscale(1); }
  .caption { min-height: var(--cu-caption-height, 4.2em); margin: .4em 0 0; line-height: 1.4; white-space: pre-line; }
  b { display: block; }
</style>
<div class="stage" part="stage"><div class="panels"></div><div class="keys"></div>
<div class="over"><p class="notice" part="notice" role="status"></p><p class="error" role="alert"></p></div></div>
<p class="caption" part="caption" aria-live="polite"><b part="headline"></b><span></span></p>`;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
  return element;
}

// The backdrop, room for the marks, and a slot for each handle whose axes lie within `box`.
function makeSheet(setup, { box: [x, y, w, h], picture }, alt) {
  const image = Object.assign(new Image(), { src: picture ?? setup.backdrop, alt, part: "backdrop", draggable: false });
  const slots = setup.handles.flatMap(({ box: [left, top, width, height] }, i) => {
    const within = Math.abs(left + width / 2 - x - w / 2) < w / 2 && Math.abs(top + height / 2 - y - h / 2) < h / 2;
    return within ? [Object.assign(make("slot", ""), { name: i })] : [];
  });
  const marks = Object.assign(make("div", "marks"), { ariaHidden: "true" });
  return picture ? [image, make("div", "sheet", marks, ...slots)] : [make("div", "sheet", image, marks, ...slots)];
}

function makePicture(el, setup) {
  const [across, down] = setup.size;
  const host = el.appendChild(setVariables(make("div", "cu-picture"), { across, down }));
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = PICTURE;
  const [stage, panels, keys, notice, error, caption, headline, detail] =
    [".stage", ".panels", ".keys", ".notice", ".error", ".caption", "b", "span"].map((s) => root.querySelector(s));
  let svg = "", width = 0;

  function drawMarks() {
    for (const marks of panels.querySelectorAll(".marks")) marks.innerHTML = svg;
  }

  function layOut(layout) {
    if (stage.classList.contains(layout)) return;
    stage.className = `stage ${layout}`;
    const tile = (part, alt) => {
      const [x, y, w, h] = part.box;
      return setVariables(make("div", "tile", ...makeSheet(setup, part, alt)), { x, y, w, h });
    };
    const whole = layout === "whole";
    panels.replaceChildren(...(whole
      ? makeSheet(setup, { box: [0, 0, across, down] }, setup.alt)
      : setup.panels.map((panel, i) => tile(panel, i ? "" : setup.alt))));
    keys.replaceChildren(...(whole ? [] : setup.keys.map((key) => tile(key, ""))));
    drawMarks();
  }

  // The caption grows if it must but never shrinks, so the page below it holds still.
  new ResizeObserver(([{ contentRect: box }]) => box.width && requestAnimationFrame(() => {
    caption.style.minHeight = box.width === width ? `${box.height}px` : "";
    width = box.width;
    layOut(width < SMALLEST_SCALE * across ? "stacked" : "whole");
  })).observe(caption);
  layOut("whole");

  function paint(key, frame) {
    const [first, ...rest] = (frame.caption ?? "").split("\n");
    svg = frame.svg ?? "";
    drawMarks();
    headline.textContent = first;
    detail.textContent = rest.join("\n");
    error.textContent = frame.error ?? "";
    host.dataset.frame = key;
  }

  // The words are the page's, in the CSS variable --cu-say-busy, -stopped or -offline.
  function warn(trouble, stale) {
    if (host.dataset.trouble === trouble && "stale" in host.dataset === stale) return;
    host.toggleAttribute("data-stale", stale);
    if (trouble) host.dataset.trouble = trouble;
    else delete host.dataset.trouble;
    const advice = trouble ? getComputedStyle(host).getPropertyValue(`--cu-say-${trouble}`).trim().slice(1, -1) : "";
    notice.textContent = stale ? `This picture is out of date. ${advice}` : advice;
  }

  return { host, paint, warn };
}
