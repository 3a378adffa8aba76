// Observable Plot, which is loaded only by the views that draw.

import { fill, h } from "../dom.js";

let loading = null;

function script(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("The chart library did not load. Reload the page."));
    document.head.append(h("script", { src, onload, onerror }));
  });
}

/** `draw(Plot, width)` returns a plot. It is called again when the width changes. */
export async function chart(label, draw) {
  loading ??= script("static/vendor/d3/d3.min.js").then(() =>
    script("static/vendor/plot/plot.umd.min.js"),
  );
  await loading;
  const frame = h("div.chart", { role: "img", "aria-label": label, dir: "ltr" });
  let width = 0;
  new ResizeObserver(() => {
    if (!frame.clientWidth || frame.clientWidth === width) return;
    width = frame.clientWidth;
    requestAnimationFrame(() => fill(frame, draw(window.Plot, width)));
  }).observe(frame);
  return frame;
}
