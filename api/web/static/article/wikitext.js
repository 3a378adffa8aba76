// Enough of wikitext to read an article: lines of pieces, each of which knows its place in the
// source, so that words keep their shades. What would need the wiki itself to expand is folded.

const MARKUP = new RegExp(
  [
    /(?<newline>\n)/,
    /(?<comment><!--)/,
    /<(?<closing>\/?)(?<tag>[a-z][a-z\d]{0,20})\b[^<>\n]{0,500}>/,
    /(?<template>\{\{)/,
    /(?<table>^\{\|)/,
    /(?<link>\[\[)/,
    /\[(?<url>https?:\/\/[^\s[\]<>]{1,2000}) ?(?=[^\]\n]{0,500}\])/,
    /(?<bracket>\]\]?)/,
    /(?<quotes>'''''|'''|'')/,
    /(?<entity>&#?\w{1,10};)/,
    /(?<rule>(?<!=)={1,6}[ \t]{0,20}$)/,
    /(?<magic>__[a-z]{3,20}__)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gim",
);
const LINE_START = /(?<heading>={1,6})(?=.+=[ \t]*$)|(?<list>[*#:;]+)|-{4,}/my;
const LANGUAGE = /^(?:[a-z]{2,3}(?:-[a-z]+)*|simple)$/;
const FOLDED_TAGS = new Set("gallery math pre source syntaxhighlight timeline".split(" "));
const STYLING_TAGS = new Set(
  `abbr b big blockquote center cite code div em font h1 h2 h3 h4 i includeonly li noinclude ol
  onlyinclude p ref references s small span strong sub sup table td th tr tt u ul`.split(/\s+/),
);

/** `filePrefixes` are the wiki's names for its File namespace, in lower case. */
export function parse(text, filePrefixes) {
  return new Parser(text, filePrefixes).lines;
}

/** A passage or an edit summary, without its markup. */
export function plain(wikitext) {
  const textOf = ({ fold, literal, start, end }) =>
    fold ? "" : (literal ?? wikitext.slice(start, end));
  const text = parse(wikitext, [])
    .map(({ pieces }) => pieces.map(textOf).join(""))
    .join(" ");
  return text.trim() || wikitext;
}

/** For each {{, {| and [[ that is closed, where that ends. */
function closingPlaces(text) {
  const [ends, open] = [new Map(), { "{{": [], "[[": [], "{|": [] }];
  const openers = { "}}": "{{", "]]": "[[", "|}": "{|" };
  for (const { 0: sign, index } of text.matchAll(/\{\{|\}\}|\[\[|\]\]|^\{\||^\|\}(?!\})/gm)) {
    if (sign in open) open[sign].push(index);
    else ends.set(open[openers[sign]].pop(), index + 2);
  }
  return ends;
}

class Parser {
  lines = [];
  at = 0;
  unclosed = new Set();

  constructor(text, filePrefixes) {
    Object.assign(this, { text, filePrefixes, ends: closingPlaces(text) });
    this.newline();
    while (this.at < text.length) {
      MARKUP.lastIndex = this.at;
      const match = MARKUP.exec(text);
      this.plain(this.at, match?.index ?? text.length);
      if (!match) break;
      this.at = match.index + match[0].length;
      const kind = Object.keys(match.groups).findLast((name) => match.groups[name] !== undefined);
      if (this[kind](match) === false) this.plain(match.index, this.at);
    }
  }

  plain(start, end) {
    if (start < end) this.line.pieces.push({ start, end, ...this.style });
  }

  fold(kind, label, start, end) {
    if (end === undefined) return false;
    this.line.pieces.push({ fold: kind, label, start, end });
    this.at = end;
  }

  /** Where the next `closer` ends. Once one is missing it is not sought again. */
  endOf(closer) {
    const pattern = new RegExp(closer, "gi");
    pattern.lastIndex = this.at;
    if (!this.unclosed.has(closer) && pattern.test(this.text)) return pattern.lastIndex;
    this.unclosed.add(closer);
  }

  // One method for each group of MARKUP. It returns false if the match is plain text after all.

  newline() {
    LINE_START.lastIndex = this.at;
    const start = LINE_START.exec(this.text);
    this.at += start?.[0].length ?? 0;
    this.line = { heading: start?.groups.heading?.length, list: start?.groups.list, pieces: [] };
    this.lines.push(this.line);
    this.style = {};
  }

  comment({ index }) {
    return this.fold("note", "comment", index, this.endOf("-->"));
  }

  tag({ 0: written, groups, index }) {
    const name = groups.tag.toLowerCase();
    const opens = !groups.closing && !written.endsWith("/>");
    const end = () => (opens ? this.endOf(`</${name}\\s*>`) : this.at);
    if (name === "ref" && !groups.closing) return this.fold("reference", "ref", index, end());
    if (FOLDED_TAGS.has(name)) return this.fold("note", name, index, end());
    if (name === "nowiki") {
      const stop = end() ?? this.at;
      this.plain(this.at, this.text.lastIndexOf("<", stop - 1));
      this.at = stop;
    } else if (name === "br") this.line.pieces.push({ literal: "\n" });
    else return STYLING_TAGS.has(name);
  }

  template({ index }) {
    const [name] = this.text.slice(this.at, this.at + 40).match(/[^|{}\n<]+|$/);
    return this.fold("note", name.trim() || "template", index, this.ends.get(index));
  }

  table({ index }) {
    return this.fold("note", "table", index, this.ends.get(index));
  }

  link({ index }) {
    const end = this.ends.get(index);
    if (end === undefined) return false;
    const [target, ...label] = this.text
      .slice(this.at, Math.min(end - 2, this.at + 300))
      .split("|");
    const prefix = target.includes(":") ? target.split(":")[0].trim() : "";
    if (this.filePrefixes.includes(prefix.toLowerCase()))
      return this.fold("note", prefix, index, end);
    if (LANGUAGE.test(prefix) && !label.length) return this.languages(index, end);
    if (label.length) this.at += target.length + 1;
    this.style.page = target.replace(/^:|#.*/g, "").trim();
  }

  /** Links to other languages come by the hundred, so a run of them is one fold. */
  languages(start, end) {
    const next = /\s*\[\[(?:[a-z]{2,3}(?:-[a-z]+)*|simple):[^[\]\n]*\]\]/y;
    next.lastIndex = end;
    while (next.test(this.text)) end = next.lastIndex;
    return this.fold("note", "other languages", start, end);
  }

  url({ groups, index }) {
    this.style.url = groups.url;
    if (this.text[this.at] === "]") this.plain(index + 1, this.at);
  }

  bracket() {
    if (this.style.page === undefined && !this.style.url) return false;
    this.style.page = this.style.url = undefined;
  }

  quotes({ 0: { length } }) {
    if (length !== 2) this.style.bold = !this.style.bold;
    if (length !== 3) this.style.italic = !this.style.italic;
  }

  entity({ 0: written }) {
    const literal = new DOMParser().parseFromString(`<pre>.${written}`, "text/html").body
      .textContent;
    this.line.pieces.push({ literal: literal.slice(1) });
  }

  rule() {
    return Boolean(this.line.heading);
  }

  magic() {}
}
