// Small pictures of a number.

import { h } from "../dom.js";
import { share } from "../format.js";

export const MOST_STARS = 5;

export function stars(count) {
  if (!count) return h("span.quiet", "unrated");
  const label = `${count} of ${MOST_STARS} stars`;
  const unlit = h("span", "☆".repeat(MOST_STARS - count));
  return h("span.stars", { role: "img", "aria-label": label }, "★".repeat(count), unlit);
}

export function bar(fraction) {
  const filled = h("span", { style: `inline-size: ${100 * fraction}%` });
  return h("span.measure", h("span.bar", filled), h("span", share(fraction)));
}

export const tag = (text) => h("span.tag", text);

export function authorTags({ bot, left, kind }) {
  return [bot && tag("bot"), left && tag("has left"), kind !== "registered" && tag(kind)];
}
