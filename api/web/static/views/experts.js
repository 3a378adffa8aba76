// The front page: who to ask about a subject, and why.

import { ask } from "../api.js";
import { plain } from "../article/wikitext.js";
import { h, joined } from "../dom.js";
import { counted, day, share } from "../format.js";
import { field, filters, menu, tick } from "../parts/filters.js";
import { authorLink, contactLink, pageLink } from "../parts/links.js";
import { authorTags, stars } from "../parts/marks.js";
import { figures, hint, later, panel } from "../parts/panels.js";
import { address } from "../routes.js";

const ACTIVITY = [
  ["", "At any time"],
  [365, "In the last year"],
  [90, "In the last 90 days"],
];

export default async function experts({ options: { q, active, everyone } }) {
  const search = filters(
    field("Subject", "q", { autofocus: !q, required: true }),
    h("button", "Find experts"),
    menu("Active", "active", ACTIVITY),
    tick("Also bots, IPs and those who left", "everyone"),
  );
  const variables = {
    keywords: q,
    activeDays: Number(active) || null,
    everyone: Boolean(everyone),
  };
  return [
    h(
      "div.hero",
      h("h1", "Who knows about…"),
      hint("The people whose writing on a subject is on the wiki today."),
      search,
    ),
    later(q ? ask("Experts", variables).then(results) : ask("Subjects").then(suggestions)),
  ];
}

function suggestions({ pages }) {
  const chip = ({ title }) =>
    h("li", h("a", { href: address("", "", { q: title }) }, h("bdi", title)));
  return panel("Subjects that many have worked on", h("ul.chips", pages.nodes.map(chip)));
}

function results({ experts: found }) {
  if (!found.length) return hint("Nobody has written on this. Try fewer words, or other ones.");
  return h("ol.experts", found.map(expert));
}

function expert({ author, pageCount, evidence }) {
  const { quantityStars, readershipStars, qualityStars } = author.reputation ?? {};
  return h(
    "li.panel",
    h(
      "div",
      h("h2", authorLink(author.name), authorTags(author)),
      author.contact && h("p", contactLink(author.contact)),
      hint(`${counted(pageCount, "matching page")} · last active ${day(author.lastActive)}`),
      figures(
        ["Quantity", stars(quantityStars)],
        ["Value", stars(readershipStars)],
        ["Quality", stars(qualityStars)],
      ),
    ),
    h(
      "ul.evidence",
      evidence.map((each) => proof(each, author.name)),
    ),
  );
}

function proof({ page, words, share: part, headings, passage }, name) {
  const sections = joined(
    headings.slice(0, 3).map((heading) => h("bdi", plain(heading) || "Introduction")),
    ", ",
  );
  const quotation = passage && plain(passage);
  return h(
    "li",
    pageLink(page.title, { only: name }),
    headings.length > 0 && [" › ", sections],
    h(
      "span.quiet",
      ` · ${counted(words, "word")}, ${share(part)} of ${headings.length ? "that text" : "the page"}`,
    ),
    quotation && h("blockquote", { dir: "auto" }, quotation),
  );
}
