// The authors' shares of a text. A swatch picks out one author's words.

import { OTHERS } from "../colours.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { authorLink } from "../parts/links.js";
import { bar } from "../parts/marks.js";
import { hint, swatch } from "../parts/panels.js";

const SHOWN = 10;

export function authorShares(shares, { colours, only }, pick) {
  const line = ({ author, share }) => {
    const name = author?.name ?? null;
    const attributes = {
      "aria-label": `Shade only ${name}`,
      "aria-pressed": String(name === only),
      disabled: !author,
      onclick: () => pick(name === only ? undefined : name),
    };
    const button = h("button.plain", attributes, swatch(colours.get(name) ?? OTHERS));
    return h("li", button, authorLink(name), bar(share));
  };
  return [
    h("ul.shares", shares.slice(0, SHOWN).map(line)),
    shares.length > SHOWN && hint(`and ${counted(shares.length - SHOWN, "other")}`),
  ];
}
