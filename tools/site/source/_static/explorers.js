// Brings each stored figure to life with the notebook's own player (player.js). A stand-in for the
// kernel answers the player from frames that were drawn when the site was built.

const courseFrames = {}; // each figure's file of frames adds its sweeps here

(() => {
  const NARROW = matchMedia("(max-width: 600px)"); // as in explorers.css
  const WIDE_PANEL = 430; // points; a panel this wide has small type on a phone
  const SWEEPS_KEPT = 6;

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

  // What the player needs of a widget's model. Each view of a figure gets its own.
  function standInModel(setup, state, frameAt, drawn) {
    const values = { ...setup, drawn, still_class: `cu-still-${setup.name}` }, handlers = {};
    const control = (id) => ({
      get: () => state.indices[id],
      on: (_event, listener) => state.listeners.push(listener),
    });
    return {
      get: (name) => values[name],
      on: (event, handler) => { handlers[event] = handler; },
      widget_manager: { get_model: control },
      async send({ lane, keys }) {
        const frames = await Promise.all(keys.map(async (key) => [key, await frameAt(key)]));
        handlers["msg:custom"]({ lane, frames: Object.fromEntries(frames) });
      },
    };
  }

  async function bringToLife(figure, setup, state) {
    const backdrop = Object.assign(new Image(), { src: setup.backdrop });
    await Promise.all([loadScript(setup.frames), backdrop.decode()]);
    const frameAt = frameSource(courseFrames[setup.name]);
    const first = setup.controls.map(({ id }) => state.indices[id]).join();
    const drawn = { [first]: await frameAt(first) };

    async function show(el, style) {
      await coursePlayer.render({ model: standInModel(setup, state, frameAt, drawn), el });
      el.querySelector(".cu-picture").shadowRoot.append(courseControls.make("style", "", style));
    }
    // On a phone the whole view keeps only its caption, and each panel is a cropped view of its own.
    const waiting = [...figure.querySelectorAll(".cu-panel")];
    const showPanels = () => NARROW.matches && Promise.all(
      waiting.splice(0).map((panel) => show(panel, ".caption { display: none; }")));
    NARROW.addEventListener("change", showPanels);
    const wholeStyle = `@media ${NARROW.media} { .stage { display: none; } }`;
    await Promise.all([show(figure.querySelector(".cu-whole"), wholeStyle), showPanels()]);
  }

  function offerZoom(figure) {
    const widths = [...figure.querySelectorAll(".cu-panel")].map((p) => p.style.getPropertyValue("--w"));
    if (Math.max(...widths) < WIDE_PANEL) return;
    const zoom = courseControls.button("Enlarge", () => {
      zoom.textContent = figure.classList.toggle("cu-zoomed") ? "Fit" : "Enlarge";
    }, "cu-zoom");
    figure.querySelector(".cu-buttons").append(zoom);
  }

  function giveUp(figure, error) {
    for (const row of figure.querySelectorAll(".cu-row")) row.remove();
    figure.querySelector(".cu-foot span").textContent =
      "This is a stored picture: its frames did not load. Reload the page to try again.";
    console.error(error);
  }

  for (const figure of document.querySelectorAll(".cu-explorer")) {
    const setup = JSON.parse(figure.dataset.setup), state = courseControls.add(figure, setup);
    offerZoom(figure);
    const watcher = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      bringToLife(figure, setup, state).catch((error) => giveUp(figure, error));
    }, { rootMargin: "300px" });
    watcher.observe(figure);
  }
})();
