// The reputation table: each author's quantity, value and quality.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { counted, day, percent, whole } from "../format.js";
import { field, filters, menu } from "../parts/filters.js";
import { authorLink } from "../parts/links.js";
import { authorTags, stars } from "../parts/marks.js";
import { hint } from "../parts/panels.js";
import { pager, table } from "../parts/table.js";

const KINDS = [
  ["", "Everyone"],
  ["REGISTERED", "Accounts"],
  ["IP", "IP addresses"],
  ["BOT", "Bots"],
];

function reputation(label, order, value, format, rank) {
  const cell = ({ reputation: of }) => [
    of?.[rank] ? [format(of[value]), " "] : null,
    stars(of?.[rank]),
  ];
  return { label, order, cell, numeric: true };
}

const COLUMNS = [
  {
    label: "Author",
    order: "NAME",
    cell: (author) => [authorLink(author.name), authorTags(author)],
  },
  reputation("Quantity", "WORDS", "words", whole, "quantityStars"),
  reputation("Value", "READERSHIP", "readership", whole, "readershipStars"),
  reputation("Quality", "EDIT_SURVIVAL_RATE", "editSurvivalRate", percent, "qualityStars"),
  {
    label: "Last active",
    order: "LAST_ACTIVE",
    numeric: true,
    cell: (author) => day(author.lastActive),
  },
];

export default async function authors(
  { options: { search, kind, order = "WORDS", after } },
  { wiki },
) {
  const { authors: list } = await ask("Authors", { search, kinds: kind && [kind], order, after });
  return [
    h("h1", "Authors"),
    hint(
      "Quantity is an author's words on content pages today. Value is the page views that her words drew. ",
      `Quality is the share of her phrases that survive ${counted(wiki.survivalK, "edit")}. Stars rank her among the rest.`,
    ),
    filters(field("Name", "search"), h("button", "Search"), menu("Kind", "kind", KINDS)),
    h(
      "section.panel",
      table(COLUMNS, list.nodes, { order, empty: "Nobody has such a name." }),
      pager(list, after),
    ),
  ];
}
