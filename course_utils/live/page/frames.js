// The frames that the page holds, by key: the controls' indices, such as "3,0,12".

const CACHE_SIZE = 10e6; // characters of SVG; the least recently shown frames go first
const BATCH = 16;
const PATIENCE_MS = 3000; // after this, a request counts as lost

function makeStore(source) {
  const cache = new Map();
  const asked = { now: null, ahead: null }; // one request a lane, so no backlog
  let size = 0;

  function drop(key) {
    size -= cache.get(key)?.svg?.length ?? 0;
    cache.delete(key);
  }

  function keep(frames, lane) {
    if (lane) asked[lane] = null;
    for (const [key, frame] of Object.entries(frames)) {
      drop(key);
      cache.set(key, Object.assign(frame, { key, indices: key.split(",").map(Number) }));
      size += frame.svg?.length ?? 0;
    }
    while (size > CACHE_SIZE && cache.size > BATCH) drop(cache.keys().next().value);
  }

  // Asks for the first few of the wished-for frames that are missing.
  function ask(lane, wishes) {
    if (asked[lane] && performance.now() - asked[lane].time < PATIENCE_MS) return;
    const keys = new Set(), coming = lane === "ahead" ? asked.now?.keys : null;
    for (const indices of wishes) {
      const key = indices.join();
      if (!cache.has(key) && !coming?.has(key) && keys.add(key).size === BATCH) break;
    }
    if (!keys.size) return;
    asked[lane] = { keys, time: performance.now() };
    source.send({ lane, keys: [...keys] });
  }

  return { cache, keep, ask };
}
