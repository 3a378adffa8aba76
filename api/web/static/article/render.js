// Draw a text with its words shaded: as an article, or as it was typed.

import { fill, h } from "../dom.js";
import { address } from "../routes.js";
import { parse } from "./wikitext.js";

const FILE_NAMESPACE = 6;
const LIST_STYLES = { "*": "bullet", "#": "numbered", ":": "indented", ";": "term" };

export function asWikitext(words, shadeOf) {
  let start = 0;
  return words.text.split("\n").map(({ length }) => {
    const line = h("p.source", { dir: "auto" }, words.spans(start, start + length, shadeOf));
    start += length + 1;
    return line;
  });
}

export function asArticle(words, shadeOf, wiki) {
  const files = wiki.namespaces.filter(({ id }) => id === FILE_NAMESPACE);
  const prefixes = ["file", "image", ...files.map(({ name }) => name.toLowerCase())];
  const isBlank = ({ start, end, literal }) => !(literal ?? words.text.slice(start, end)).trim();
  const blocks = [];
  let [paragraph, list] = [null, null];
  for (const line of parse(words.text, prefixes)) {
    const content = line.pieces.map((piece) => drawn(piece, words, shadeOf));
    if (!line.list) list = null;
    if (line.heading || line.list || line.pieces.every(isBlank)) paragraph = null;
    if (line.heading) {
      blocks.push(h(`h${Math.max(line.heading, 2)}`, { dir: "auto" }, content));
    } else if (line.list) {
      if (!list) blocks.push((list = h("ul", { dir: "auto" })));
      const style = `margin-inline-start: ${Math.min(line.list.length, 6) * 1.4}em`;
      list.append(h(`li.${LIST_STYLES[line.list.at(-1)]}`, { style }, content));
    } else if (!line.pieces.every(isBlank)) {
      if (!paragraph) blocks.push((paragraph = h("p", { dir: "auto" })));
      for (const node of [...content, " "]) paragraph.append(node);
    }
  }
  return blocks;
}

function drawn(piece, words, shadeOf) {
  if (piece.literal) return piece.literal === "\n" ? h("br") : piece.literal;
  if (piece.fold) return folded(piece, words, shadeOf);
  let node = words.spans(piece.start, piece.end, shadeOf);
  if (piece.bold) node = h("b", node);
  if (piece.italic) node = h("i", node);
  if (piece.page) node = h("a", { href: address("page", piece.page) }, node);
  else if (piece.url) node = h("a", { href: piece.url, rel: "noreferrer nofollow ugc" }, node);
  return node;
}

/** A chip in the shade of its middle word, which opens to the wikitext. */
function folded({ fold, label, start, end }, words, shadeOf) {
  const source = h("span.source", { dir: "auto", hidden: true });
  const middle = words.indexAt((start + end) / 2);
  const style = middle >= 0 && `background: ${shadeOf(middle)}`;
  const chip = h(`button.fold.${fold}`, { dir: "auto", style, "aria-expanded": "false" }, label);
  chip.addEventListener("click", () => {
    chip.ariaExpanded = source.hidden;
    fill(source, words.spans(start, end, shadeOf)).hidden = !source.hidden;
  });
  return h("span", chip, source);
}
