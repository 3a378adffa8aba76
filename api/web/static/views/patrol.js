// The patroller's list: recent revisions, those most likely to be undone first.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { whole } from "../format.js";
import { filters, menu, tick } from "../parts/filters.js";
import { authorLink, diffLink, pageLink } from "../parts/links.js";
import { bar, tag } from "../parts/marks.js";
import { hint, notice } from "../parts/panels.js";
import { pager, table } from "../parts/table.js";

const PERIODS = [
  ["", "30 days"],
  [7, "7 days"],
  [365, "A year"],
  [36500, "All time"],
];

const COLUMNS = [
  { label: "Risk", cell: (revision) => bar(revision.undoRisk) },
  { label: "Page", cell: (revision) => pageLink(revision.page.title) },
  {
    label: "Diff",
    cell: (revision) => [diffLink(revision), revision.revertedBy.length > 0 && tag("reverted")],
  },
  { label: "Author", cell: (revision) => authorLink(revision.author?.name) },
  {
    label: "Words",
    numeric: true,
    cell: (revision) => `+${whole(revision.wordsAdded)} −${whole(revision.wordsRemoved)}`,
  },
  {
    label: "Why",
    cell: (revision) =>
      h(
        "ul.reasons",
        revision.undoReasons?.map((reason) => h("li", reason)),
      ),
  },
];

export default async function patrol({ options: { days, reverted, after } }) {
  const variables = { days: Number(days) || undefined, withReverted: Boolean(reverted), after };
  const { unavailable } = (await ask("UndoModel")).wiki.undoModel;
  if (unavailable) return [h("h1", "Patrol"), notice(unavailable)];
  const { patrol: list } = await ask("Patrol", variables);
  return [
    h("h1", "Patrol"),
    hint(
      "Revisions that are likely to be undone, by a model of this wiki's own history. A risk is a reason to look, not a verdict.",
    ),
    filters(
      menu("Back from the newest revision", "days", PERIODS),
      tick("Also those already reverted", "reverted"),
    ),
    h(
      "section.panel",
      table(COLUMNS, list.nodes, { empty: "No revision of this period is left to check." }),
      pager(list, after),
    ),
  ];
}
