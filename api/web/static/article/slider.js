// The slider that moves through a page's readable revisions.

import { h } from "../dom.js";
import { minute, whole } from "../format.js";

const REST_MILLISECONDS = 120;

export function revisionSlider({ ids, timestamps, readable }, current, choose) {
  const positions = [...ids.keys()].filter((position) => readable[position]);
  const value = positions.findIndex((position) => ids[position] === current);
  const input = h("input", {
    type: "range",
    max: positions.length - 1,
    value,
    "aria-label": "Revision",
  });
  const label = h("span.quiet");
  let timer = null;

  function describe() {
    const position = positions[input.value];
    const text = `${whole(position + 1)} of ${whole(ids.length)} · ${minute(timestamps[position])}`;
    label.textContent = input.ariaValueText = text;
  }

  input.addEventListener("input", () => {
    describe();
    clearTimeout(timer);
    timer = setTimeout(() => choose(ids[positions[input.value]]), REST_MILLISECONDS);
  });
  describe();
  return h("div.slider", h("span", "Revision"), input, label);
}
