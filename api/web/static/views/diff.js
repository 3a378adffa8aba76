// What one revision, or one edit of several revisions, changed.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { authorLink, diffLink, pageHeading, savedBy } from "../parts/links.js";
import { found, hint, notice, panel } from "../parts/panels.js";
import { address } from "../routes.js";

const CONTEXT = 240;
const MARKS = { ADDED: "ins", REMOVED: "del", MOVED_IN: "ins.moved", MOVED_OUT: "del.moved" };

export default async function diff({ subject, options: { against } }) {
  const data = await ask("Diff", { revision: subject, against });
  const revision = found(data.revision, `There is no revision ${subject}.`);
  const { page, previous, next, undoRisk, undoReasons, revertedBy } = revision;
  const step = (to, label) => to && h("a", { href: address("diff", to.id) }, label);
  const text = h(
    "a",
    { href: address("page", page.title, { revision: revision.id }) },
    "Read this revision",
  );
  return [
    pageHeading(page, null),
    panel(
      `Revision ${revision.id}`,
      h("p", savedBy(revision)),
      revertedBy.map((revert) =>
        h("p", "Reverted by ", authorLink(revert.author?.name), ", ", diffLink(revert)),
      ),
      undoRisk !== null &&
        hint(
          `When it was saved, it was ${percent(undoRisk)} likely to be undone. `,
          undoReasons?.join(" · "),
        ),
      h(
        "nav.pager",
        { "aria-label": "Revisions" },
        revision.diff && text,
        step(previous, "← Older"),
        step(next, "Newer →"),
      ),
    ),
    revision.diff ? changes(revision.diff) : notice("This revision's text cannot be read."),
  ];
}

function changes({ segments, cityBlockDistance }) {
  const drawn = ({ change, text }, n) =>
    change === "KEPT" ? context(text, n > 0, n < segments.length - 1) : h(MARKS[change], text);
  const key = [
    h("ins", "added"),
    " ",
    h("del", "removed"),
    " ",
    h("ins.moved", "moved here"),
    " ",
    h("del.moved", "moved away"),
  ];
  return panel(
    "Changes",
    hint(key, ` · ${counted(cityBlockDistance, "phrase")} apart`),
    h("div.diff.source", segments.map(drawn)),
  );
}

/** Unchanged text, folded but for the ends that touch a change. */
function context(text, followsChange, precedesChange) {
  const start = followsChange ? text.indexOf(" ", CONTEXT) : 0;
  const end = precedesChange ? text.lastIndexOf(" ", text.length - CONTEXT) : text.length;
  if (start < 0 || end - start < CONTEXT) return text;
  const gap = h(
    "button.gap",
    { onclick: () => gap.replaceWith(text.slice(start, end)) },
    "Show unchanged text",
  );
  return [text.slice(0, start), gap, text.slice(end)];
}
