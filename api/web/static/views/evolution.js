// How a page came to be: its path, its steps and its history flow.

import { ask } from "../api.js";
import { flowChart } from "../charts/flow.js";
import { pathChart } from "../charts/path.js";
import { STEPS } from "../colours.js";
import { fill, h } from "../dom.js";
import { decimal, inWords, minute, whole } from "../format.js";
import { field, filters, menu } from "../parts/filters.js";
import { authorLink, pageHeading } from "../parts/links.js";
import { found, hint, later, panel, swatch } from "../parts/panels.js";
import { table } from "../parts/table.js";
import { address } from "../routes.js";

const METRICS = [
  ["CITY_BLOCK", "Phrases that differ"],
  ["JACCARD", "Share that differs"],
];
const STEPS_AT_A_TIME = 20;
const NO_EDITS = "The page had no edit in this period.";

const diffOf = (step) => address("diff", step.revision, { against: step.previous });

const COLUMNS = [
  { label: "Edit", numeric: true, cell: (step) => whole(step.edit) },
  { label: "Diff", cell: (step) => h("a", { href: diffOf(step) }, minute(step.timestamp)) },
  { label: "Author", cell: (step) => authorLink(step.author) },
  { label: "Step", cell: (step) => [swatch(STEPS[step.kind]), inWords(step.kind)] },
  { label: "Words in", numeric: true, cell: (step) => whole(step.added) },
  { label: "Words out", numeric: true, cell: (step) => whole(step.removed) },
];

export default async function evolution({ subject: title, options: { since, until, metric } }) {
  const page = found((await ask("Page", { title })).page, `There is no page “${title}”.`);
  const path = ask("Evolution", { title, since, until, metric }).then(
    (data) => data.page.evolution,
  );
  const flow = ask("HistoryFlow", { title, since, until }).then((data) => data.page.historyFlow);
  return [
    pageHeading(page, "evolution"),
    filters(
      field("From", "since", { type: "date" }),
      field("Before", "until", { type: "date" }),
      h("button", "Show"),
      menu("Distance", "metric", METRICS),
    ),
    panel("Path", later(path.then(drawnPath))),
    panel("History flow", later(flow.then((data) => (data ? flowChart(data) : hint(NO_EDITS))))),
    panel(
      "Steps, the newest first",
      later(path.then((data) => stepTable(stepsOf(data).reverse()))),
    ),
  ];
}

function stepsOf(path) {
  return (path?.edits ?? []).map((edit, n) => ({
    edit,
    revision: path.revisionIds[n],
    previous: path.previousRevisionIds[n],
    timestamp: path.timestamps[n],
    author: path.authorNames[n],
    coordinates: path.coordinates[n],
    kind: path.kinds[n],
    added: path.wordsAdded[n],
    removed: path.wordsRemoved[n],
  }));
}

async function drawnPath(path) {
  const steps = stepsOf(path);
  if (!steps.length) return hint(NO_EDITS);
  return [
    hint(
      "Each point is an edit, and the further apart two are the more their texts differ. ",
      `Growth runs straight and a revert turns back. Choose a point for its diff. Stress: ${decimal(path.stress)}.`,
    ),
    await pathChart(steps, (step) => (location.hash = diffOf(step))),
  ];
}

function stepTable(steps) {
  const [rows, more] = [h("div"), h("button", "Show more")];
  let count = 0;
  const extend = () => {
    count += Math.max(count, STEPS_AT_A_TIME);
    fill(rows, table(COLUMNS, steps.slice(0, count)));
    more.hidden = count >= steps.length;
  };
  more.addEventListener("click", extend);
  extend();
  return [rows, more];
}
