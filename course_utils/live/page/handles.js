// Grips on the picture. A drag sets each of a handle's sliders to the stop nearest the pointer.
// A track gives the grip's place at each stop; a coordinate that does not matter is null.

const LINE_GRIP = 12; // points from the axis to the grip of a line

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function leastOf(items, cost) {
  let best, least = Infinity;
  for (const item of items) {
    const each = cost(item);
    if (each < least) [best, least] = [item, each];
  }
  return best;
}

function makeHandle(host, setup, number, state, signal) {
  const { sliders, tracks, shape, box: [left, top, width, height] } = setup.handles[number];
  const grip = host.appendChild(make("div", `cu-handle cu-${shape}`));
  const names = sliders.map((i) => setup.controls[i].label).join(" and ");
  Object.assign(grip, { slot: number, title: `Drag to set ${names}`, ariaHidden: "true" }); // the sliders serve the keyboard
  let located, place, drag = null;

  // It keeps up with its sliders even when the frame lags, and stays inside its axes.
  function show(frame) {
    const before = located;
    located = frame?.handles?.[number] ?? located;
    if (!located) return;
    const current = frame?.key === state.get().join(); // following a stand-in could flip for ever
    if (drag?.target && current && located !== before && located.track.length) queueMicrotask(follow);
    let [x, y] = located.place;
    tracks.forEach((track, i) => {
      const stop = track[state.get()[sliders[i]]];
      [x, y] = [stop[0] ?? x, stop[1] ?? y];
    });
    if (shape === "upright") y = top + height - LINE_GRIP;
    if (shape === "level") x = left + LINE_GRIP;
    grip.hidden = x === null || y === null;
    place = [clamp(x, left, left + width), clamp(y, top, top + height)];
    grip.style.left = `${(100 * place[0]) / setup.size[0]}%`;
    grip.style.top = `${(100 * place[1]) / setup.size[1]}%`;
    if (!drag) grip.style.cursor = cursor();
  }

  function cursor() {
    const all = [...tracks, located.track];
    const varies = (axis) => all.some((track) => track.some((stop) => stop[axis] !== track[0][axis]));
    return varies(0) && varies(1) ? "move" : varies(0) ? "ew-resize" : "ns-resize";
  }

  function follow() {
    if (!drag) return;
    const indices = [...state.get()], [x, y] = drag.target;
    sliders.forEach((slider, i) => {
      const track = tracks[i] ?? located.track;
      const usable = setup.controls[slider].stops.filter((stop) => track[stop].some((each) => each !== null));
      const distance = (stop) => Math.hypot((track[stop][0] ?? x) - x, (track[stop][1] ?? y) - y);
      indices[slider] = leastOf(usable, distance) ?? indices[slider];
    });
    if (indices.join() !== state.get().join()) state.set(indices);
  }

  grip.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.preventDefault();
    if (event.isTrusted) grip.setPointerCapture(event.pointerId);
    const scale = grip.assignedSlot.parentElement.getBoundingClientRect().width / setup.size[0];
    drag = { from: event, place, scale };
    grip.classList.add("cu-held");
  });
  addEventListener("pointermove", ({ clientX, clientY, pointerId, isTrusted }) => {
    if (!drag || (isTrusted && pointerId !== drag.from.pointerId)) return;
    const moved = [clientX - drag.from.clientX, clientY - drag.from.clientY];
    drag.target = drag.place.map((start, axis) => start + moved[axis] / drag.scale);
    follow();
  }, { signal, capture: true });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      drag = null;
      grip.classList.toggle("cu-held", false);
    }, { signal, capture: true });
  }
  if (shape !== "ring") setVariables(grip, { length: (shape === "upright" ? height : width) / setup.size[0] });
  return show;
}
