// Brings each stored figure to life with the notebook's own player. A stand-in for the
// kernel answers the player from frames that were drawn when the site was built.

const courseFrames = {}; // each figure's file of frames adds its sweeps here

(() => {
  const SWEEPS_KEPT = 40;

  // A script tag, since fetch is refused on file://.
  const loadScript = (src) => new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

  function unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  // From a frame's key to the frame. A sweep holds the main slider's frames for one setting.
  function frameSource(packed) {
    const unpacked = new Map();
    return async (key) => {
      const [main, ...others] = key.split(","), setting = others.join();
      if (!unpacked.has(setting)) unpacked.set(setting, unpack(packed[setting]));
      if (unpacked.size > SWEEPS_KEPT) unpacked.delete(unpacked.keys().next().value);
      return (await unpacked.get(setting))[main];
    };
  }

  // The frames load when the figure comes near the screen, or when the player asks for one.
  function bringToLife(figure) {
    const setup = JSON.parse(figure.dataset.setup), state = courseControls.add(figure, setup);
    const place = figure.querySelector(".cu-whole");
    let loading, trouble;

    function load() {
      loading ??= loadScript(setup.frames).then(() => frameSource(courseFrames[setup.name]));
      return loading;
    }
    function fail() {
      trouble = "offline";
      player.update();
    }
    async function answer({ lane, keys }) {
      const frameAt = await load();
      const frames = await Promise.all(keys.map(async (key) => [key, await frameAt(key)]));
      player.receive({ lane, frames: Object.fromEntries(frames) });
    }

    place.replaceChildren();
    const source = { send: (request) => setTimeout(() => answer(request).catch(fail)), trouble: () => trouble };
    const player = coursePlayer(place, setup, state, source);
    player.receive({ frames: { [setup.start.join()]: setup.first } });
    new IntersectionObserver((sightings) => {
      if (sightings.some(({ isIntersecting }) => isIntersecting)) load().catch(fail);
    }, { rootMargin: "300px" }).observe(figure);
  }

  document.querySelectorAll(".cu-explorer").forEach(bringToLife);
})();
