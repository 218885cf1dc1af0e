// Shows the frame that belongs to the controls, or says that it cannot. docs/figures.md has more.
//
// `state` holds the controls' indices: get(), set(indices), watch(listener) and perhaps drags(on).
// `source` has the frames: send({lane, keys}), whose answer goes to the `receive` that this returns,
// and trouble(), which is "stopped" or "offline" when no answer can come.

const STALE_MS = 500; // a picture that has waited this long says so
const AHEAD_MS = 5000; // fetching ahead ends this long after the reader's last move
const TRAIL_MS = 90; // a drag's speed is taken over this long

// The first frames come through `receive` too.
function play(el, setup, state, source, signal) {
  const { host, paint, warn } = makePicture(el, setup), store = makeStore(source);
  const handles = setup.handles.map((_, number) => makeHandle(host, setup, number, state, signal));
  let shown, aim = null, dragging = false, trail = [], movedAt = 0, timer = null, late = false;

  // Between two frames' sliders. A frame with another choice or sample is no stand-in.
  function distance(a, b) {
    const apart = ({ kind }, i) => (kind === "slider" || a[i] === b[i] ? a[i] - b[i] : Infinity);
    return Math.hypot(...setup.controls.map(apart));
  }

  function speed(here) {
    const now = performance.now(), [then, there] = trail.find(([time]) => now - time < TRAIL_MS) ?? [now, here];
    return here.map((index, i) => (index - there[i]) / Math.max(now - then, 16));
  }

  function stopWaiting() {
    clearTimeout(timer);
    [timer, late] = [null, false];
  }

  // When the reader outruns the kernel, the nearest frame is better than a frozen picture.
  function update(settleForNear = dragging) {
    if (!store.cache.size) return;
    const here = state.get(), exact = store.cache.get(here.join()), trouble = source.trouble();
    const miss = ({ indices, error }) => (error ? Infinity : distance(indices, here));
    const near = () => leastOf([shown, ...store.cache.values()], miss);
    const frame = exact ?? (shown ? settleForNear && near() : store.cache.values().next().value);
    if (frame) store.keep({ [frame.key]: frame });
    if (frame && frame !== shown) paint(frame.key, (shown = frame));
    for (const show of handles) show(shown);
    if (host.dataset.wanted !== here.join()) host.dataset.wanted = here.join();
    if (exact) stopWaiting();
    else timer ??= setTimeout(() => { late = true; update(); }, STALE_MS);
    warn(trouble ?? (late ? "busy" : undefined), !exact && (late || Boolean(trouble)));
    if (trouble) return;
    const course = dragging ? alongTheDrag(setup, here, speed(here)) : [];
    if (!exact) store.ask("now", [...course, here]);
    const looksAhead = aim && (exact || dragging) && performance.now() - movedAt < AHEAD_MS;
    if (looksAhead) store.ask("ahead", wishes(setup, here, aim, course));
  }

  function receive({ lane, frames }) {
    store.keep(frames, lane);
    if (lane === "now" && !late) stopWaiting();
    update(dragging || lane === "now");
  }

  state.watch(() => {
    movedAt = performance.now();
    trail = [...trail.slice(-10), [movedAt, state.get()]];
    update();
  });
  watchInputs(host, setup, state, (...aimed) => {
    if (JSON.stringify(aimed) === JSON.stringify([aim, dragging])) return;
    if (aimed[1] !== dragging) state.drags?.(aimed[1]);
    [aim, dragging] = aimed;
    movedAt = performance.now();
    update();
  }, signal);
  return { host, receive, update };
}
