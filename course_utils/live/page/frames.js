// The frames that the page holds, by key: the controls' indices, such as "3,0,12".

const CACHE_SIZE = 800; // frames; the least recently shown go first
const BATCH = 16;
const PATIENCE_MS = 3000; // after this, a request counts as lost

function makeStore(source) {
  const cache = new Map();
  const askedAt = { now: -Infinity, ahead: -Infinity }; // one request a lane, so no backlog

  function keep(frames, lane) {
    if (lane) askedAt[lane] = -Infinity;
    for (const [key, frame] of Object.entries(frames)) {
      cache.delete(key);
      cache.set(key, Object.assign(frame, { key, indices: key.split(",").map(Number) }));
    }
    while (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value);
  }

  // Asks for the first few of the wished-for frames that are missing.
  function ask(lane, wishes) {
    if (performance.now() - askedAt[lane] < PATIENCE_MS) return;
    const keys = new Set();
    for (const indices of wishes) {
      if (!cache.has(indices.join()) && keys.add(indices.join()).size === BATCH) break;
    }
    if (!keys.size) return;
    askedAt[lane] = performance.now();
    source.send({ lane, keys: [...keys] });
  }

  return { cache, keep, ask };
}
