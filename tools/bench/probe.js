// Times pictures from inside the page, in the same way for every kind of figure.
window.probe = {
  shown: [], // when each change to a picture had been painted
  lastTraffic: 0,
  lastAhead: -Infinity, // when the player last asked for frames ahead

  // Resolves once `busyUntil()` has been in the past for `ms`.
  async rest(ms, busyUntil) {
    const begun = performance.now();
    while (performance.now() - busyUntil(begun) < ms) {
      if (performance.now() - begun > 20000) throw new Error("the page never came to rest");
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  },

  // Resolves once no picture has changed and no message has passed for `ms`.
  calm(ms) {
    return this.rest(ms, (begun) => Math.max(begun, this.lastTraffic, ...this.shown));
  },

  // Milliseconds from the last key press or click to the last paint that followed it.
  async latency(ms) {
    const behind = ({ dataset }) => dataset.frame !== dataset.wanted;
    const owed = () => !this.shown.length || [...document.querySelectorAll(".cu-picture")].some(behind);
    await this.rest(ms, () => (owed() ? Infinity : this.shown.at(-1)));
    return this.shown.splice(0).at(-1) - this.pressed;
  },

  // With the mouse button held: move to the next point on each screen frame, and yield once painted.
  async* sweep(target, points) {
    for (const [clientX, clientY] of points) {
      const where = { clientX, clientY, buttons: 1, bubbles: true };
      target.dispatchEvent(new PointerEvent("pointermove", where));
      target.dispatchEvent(new MouseEvent("mousemove", where));
      await new Promise(requestAnimationFrame);
      yield await new Promise((resolve) => setTimeout(resolve));
    }
  },

  // Drags a slider to and fro, a 15th of the track each frame.
  async drag(track, seconds) {
    const box = track.getBoundingClientRect(), page = track.closest(".jp-OutputArea");
    const heights = new Set(), begun = performance.now();
    function* toAndFro() {
      for (let i = 0; performance.now() - begun < 1000 * seconds; i++) {
        yield [box.left + (box.width * Math.abs((i % 30) - 15)) / 15, box.top];
      }
    }
    let blank = 0;
    this.shown = [];
    for await (const _ of this.sweep(track, toAndFro())) {
      const player = page.querySelector(".cu-picture")?.shadowRoot;
      blank += !(player ?? page).querySelector("svg, img, .timed.widget-label");
      heights.add(page.offsetHeight);
    }
    const jump = Math.max(...heights) - Math.min(...heights);
    return { rate: this.shown.length / seconds, blank, jump };
  },

  // Drags a handle or a twin's slider. A screen frame counts if its picture is new or up to date.
  async follow(grip, points) {
    const picture = grip.closest(".cu-picture"), begun = performance.now();
    const look = () => picture?.dataset ?? {
      frame: grip.closest(".drag").querySelector(".reached").textContent,
      wanted: `${Math.round(grip.ariaValueNow)}`,
    };
    let { frame: before } = look(), good = 0;
    const visited = [look().wanted];
    for await (const _ of this.sweep(grip, points)) {
      const { frame, wanted } = look();
      good += frame === wanted || frame !== before;
      before = frame;
      if (wanted !== visited.at(-1)) visited.push(wanted);
    }
    return { rate: (1000 * good) / (performance.now() - begun), visited };
  },

  // Runs code as a cell would. Gives what it printed, and whether frames were being fetched ahead.
  async run(code) {
    const begun = performance.now(), fetching = begun - this.lastAhead < 100;
    const request = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
    let printed = "";
    request.onIOPub = ({ content }) => { printed += content.name === "stdout" ? content.text : ""; };
    const { content } = await request.done;
    if (content.status !== "ok") throw new Error(content.traceback.join("\n"));
    return { ms: performance.now() - begun, printed, fetching };
  },
};

(() => {
  let due = false;
  function notePaint() {
    if (due) return;
    due = true;
    requestAnimationFrame(() => { // a message posted here arrives once this frame is painted
      due = false;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => probe.shown.push(performance.now());
      port2.postMessage(null);
    });
  }

  new MutationObserver((changes) => {
    for (const { target, addedNodes, attributeName } of changes) {
      if (attributeName === "data-frame") notePaint();
      if (!target.closest?.(".timed")) continue;
      if (target instanceof SVGElement || target.matches(".widget-label")) notePaint();
      for (const node of addedNodes) {
        const image = node.tagName === "IMG" ? node : node.querySelector?.("img");
        image?.decode().then(notePaint, () => {});
      }
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });

  // A slider acts when the mouse button goes down, and a button when it comes up.
  for (const type of ["keydown", "pointerdown", "click"]) {
    addEventListener(type, (event) => {
      if (type === "click" && !event.target.closest("button")) return;
      probe.shown = [];
      probe.pressed = event.timeStamp;
    }, true);
  }

  const send = WebSocket.prototype.send;
  const noteTraffic = () => (probe.lastTraffic = performance.now());
  WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (text.includes('"lane":"ahead"')) probe.lastAhead = performance.now();
    this.addEventListener("message", noteTraffic);
    noteTraffic();
    send.call(this, data);
  };
})();
