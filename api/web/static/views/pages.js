// The list of pages.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { day, whole } from "../format.js";
import { field, filters, menu } from "../parts/filters.js";
import { pageLink } from "../parts/links.js";
import { stars } from "../parts/marks.js";
import { pager, table } from "../parts/table.js";

const COLUMNS = [
  { label: "Title", order: "TITLE", cell: (page) => pageLink(page.title) },
  { label: "Trust", order: "QUALITY", cell: (page) => stars(page.quality?.stars) },
  { label: "Words", order: "WORDS", numeric: true, cell: (page) => whole(page.words) },
  {
    label: "Revisions",
    order: "REVISION_COUNT",
    numeric: true,
    cell: (page) => whole(page.revisionCount),
  },
  { label: "Views", order: "VIEWS", numeric: true, cell: (page) => whole(page.views) },
  { label: "Last edited", order: "UPDATED", numeric: true, cell: (page) => day(page.updated) },
];

export default async function pages({ options }, { wiki }) {
  const { search, namespace, order = "REVISION_COUNT", after } = options;
  const namespaces = namespace ? [Number(namespace)] : wiki.contentNamespaces;
  const { pages: list } = await ask("Pages", { search, namespaces, order, after });
  const choices = wiki.namespaces
    .filter(({ id }) => id >= 0)
    .map(({ id, name }) => [id, name || "Main"]);
  return [
    h("h1", "Pages"),
    filters(
      field("Title", "search"),
      h("button", "Search"),
      menu("Namespace", "namespace", [["", "Content pages"], ...choices]),
    ),
    h(
      "section.panel",
      table(COLUMNS, list.nodes, { order, empty: "No page has such a title." }),
      pager(list, after),
    ),
  ];
}
