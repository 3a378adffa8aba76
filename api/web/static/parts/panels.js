// The boxes that views are made of.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";

export const panel = (title, ...content) => h("section.panel", h("h2", title), content);
export const hint = (...content) => h("p.quiet", content);
export const notice = (...content) => h("p.notice", content);

export function problem(error) {
  if (!(error instanceof ApiError)) console.error(error);
  return h("p.notice", { role: "alert" }, error.message);
}

/** The thing that was asked for, which must exist. */
export function found(thing, message) {
  if (!thing) throw new ApiError(message, "NOT_FOUND");
  return thing;
}

/** A place for content that is still on its way, so that the rest of the view need not wait. */
export function later(promise) {
  const place = h("div", { "aria-busy": "true" }, hint("Loading…"));
  promise.catch(problem).then((content) => (fill(place, content).ariaBusy = false));
  return place;
}

/** Figures, from [label, value, remark] triples. */
export function figures(...entries) {
  const figure = ([label, value, remark]) =>
    h("div", h("dt", label), h("dd", value), remark && h("dd.quiet", remark));
  return h("dl.figures", entries.map(figure));
}

export const swatch = (background) => h("span.swatch", { style: `background: ${background}` });

/** From [background, label] pairs. */
export function legend(entries) {
  return h(
    "ul.legend",
    entries.map(([shade, label]) => h("li", swatch(shade), h("bdi", label))),
  );
}
