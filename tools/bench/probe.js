// Times pictures from inside the page, in the same way for every kind of figure.
window.probe = {
  shown: [], // when each change to a picture had been painted
  lastTraffic: 0,
  prefetch: true,

  // Resolves once no picture has changed and no message has passed for `ms`.
  async calm(ms) {
    const begun = performance.now();
    while (performance.now() - Math.max(begun, this.lastTraffic, ...this.shown) < ms) {
      if (performance.now() - begun > 60000) throw new Error("the page never came to rest");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  },

  // Milliseconds from the last key press to the last paint that followed it.
  async latency(ms) {
    while (!this.shown.length) await this.calm(20);
    await this.calm(ms);
    return this.shown.splice(0).at(-1) - this.pressed;
  },

  // With the mouse button held on a slider: move to and fro, a 15th of the track each frame.
  async drag([track, seconds]) {
    const box = track.getBoundingClientRect(), page = track.closest(".jp-OutputArea");
    const heights = new Set(), begun = performance.now();
    let blank = 0;
    this.shown = [];
    for (let i = 0; performance.now() - begun < 1000 * seconds; i++) {
      const clientX = box.left + (box.width * Math.abs((i % 30) - 15)) / 15;
      track.dispatchEvent(new PointerEvent("pointermove", { clientX, buttons: 1, bubbles: true }));
      track.dispatchEvent(new MouseEvent("mousemove", { clientX, buttons: 1, bubbles: true }));
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      const player = page.querySelector(".cu-picture")?.shadowRoot;
      blank += !(player ?? page).querySelector("svg, img, .timed.widget-label");
      heights.add(page.offsetHeight);
    }
    const jump = Math.max(...heights) - Math.min(...heights);
    return { rate: this.shown.length / seconds, blank, jump };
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

  addEventListener("keydown", (event) => {
    probe.shown = [];
    probe.pressed = event.timeStamp;
  }, true);

  // To time frames that are not cached, the player's requests for frames ahead can be dropped.
  const send = WebSocket.prototype.send;
  const noteTraffic = () => (probe.lastTraffic = performance.now());
  WebSocket.prototype.send = function (data) {
    const text = probe.prefetch || typeof data === "string" ? data : new TextDecoder().decode(data);
    if (!probe.prefetch && text.includes('"lane":"ahead"')) return;
    this.addEventListener("message", noteTraffic);
    noteTraffic();
    send.call(this, data);
  };
})();
