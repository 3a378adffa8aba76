// Links to pages, authors and revisions.

import { plain } from "../article/wikitext.js";
import { h } from "../dom.js";
import { minute, nameOr } from "../format.js";
import { address } from "../routes.js";

const link = (href, text) => h("a", { href }, h("bdi", text));

export const pageLink = (title, options) => link(address("page", title, options), title);
export const diffLink = ({ id, timestamp }) => link(address("diff", id), minute(timestamp));

export function authorLink(name) {
  return name ? link(address("author", name), name) : h("span.quiet", nameOr(null));
}

export function savedBy(revision) {
  const summary = revision.comment && [": ", h("i", h("bdi", plain(revision.comment)))];
  return ["Saved by ", authorLink(revision.author?.name), ", ", diffLink(revision), summary];
}

export const wikiLink = (url) => url && h("a", { href: url, rel: "noreferrer" }, "On the wiki ↗");

/** Only what is plainly an e-mail address becomes a link. */
export function contactLink(contact) {
  const isMail = /^[\w.+-]+@[\w.-]+$/.test(contact);
  return isMail ? link(`mailto:${contact}`, contact) : contact && h("bdi", contact);
}

/** The heading of a page's views, and the tabs that lead between them. */
export function pageHeading({ title, url }, current) {
  const tab = (view, label) =>
    h("a", { href: address(view, title), "aria-current": view === current && "page" }, label);
  return h(
    "div.heading",
    h("h1", h("bdi", title)),
    h(
      "nav.tabs",
      { "aria-label": "This page" },
      tab("page", "Text"),
      tab("evolution", "Evolution"),
      wikiLink(url),
    ),
  );
}
