// Tables, and the way to the rest of a long list.

import { h } from "../dom.js";
import { whole } from "../format.js";
import { addressWith } from "../routes.js";
import { hint } from "./panels.js";

const NARROW = 4;

/** A column is { label, cell, numeric, order }. One with an `order` sorts the list when chosen. */
export function table(columns, rows, { empty = "There are none.", order } = {}) {
  if (!rows.length) return hint(empty);
  const alignment = (column) => ({ class: column.numeric && "numeric" });
  const heading = (column) => {
    const href = column.order && addressWith({ order: column.order, after: null });
    const sorted = href && column.order === order ? "other" : null;
    const label = href ? h("a", { href }, column.label) : column.label;
    return h("th", { scope: "col", "aria-sort": sorted, ...alignment(column) }, label);
  };
  const cell = (column, row) =>
    h("td", { "data-label": column.label, ...alignment(column) }, column.cell(row));
  const line = (row) =>
    h(
      "tr",
      columns.map((column) => cell(column, row)),
    );
  return h(
    "div.scrolling",
    h(
      "table",
      { class: columns.length > NARROW && "wide" },
      h("thead", h("tr", columns.map(heading))),
      h("tbody", rows.map(line)),
    ),
  );
}

export function pager({ totalCount, pageInfo }, after) {
  return h(
    "nav.pager",
    { "aria-label": "More of the list" },
    h("span.quiet", `${whole(totalCount)} in all`),
    after && h("a", { href: addressWith({ after: null }) }, "First"),
    pageInfo.hasNextPage && h("a", { href: addressWith({ after: pageInfo.endCursor }) }, "Next →"),
  );
}
