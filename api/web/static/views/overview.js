// The wiki as a whole, and the stewards' lists. With a subject, the whole of one list.

import { ask } from "../api.js";
import { scoreChart } from "../charts/scores.js";
import { h } from "../dom.js";
import { day, decimal, minute, percent, whole } from "../format.js";
import { field, filters } from "../parts/filters.js";
import { authorLink, pageLink, wikiLink } from "../parts/links.js";
import { bar } from "../parts/marks.js";
import { figures, found, hint, later, notice, panel } from "../parts/panels.js";
import { pager, table } from "../parts/table.js";
import { address } from "../routes.js";

const figure = (label, cell) => ({ label, cell, numeric: true });
const TITLE = { label: "Page", cell: (page) => pageLink(page.title) };
const SCORE = figure("Score", (page) => decimal(page.quwi?.score));
const READERS = figure("Readers", (page) => whole(page.quwi?.readers));
const REVERTS = figure("Reverts", (page) => percent(page.quwi?.revertShare));
const WORDS = figure("Words", (page) => whole(page.words));

const LISTS = new Map(
  Object.entries({
    BEST: ["Best pages", SCORE, READERS, REVERTS],
    WEAKEST: ["Weakest of the reviewed pages", SCORE, READERS, REVERTS],
    UNREVIEWED: ["Pages that few have reviewed", WORDS, READERS],
    ONE_AUTHOR: [
      "Pages that rest on one author",
      WORDS,
      figure("Share", (page) => percent(page.quwi?.mainAuthorShare)),
    ],
    STALE: ["Stale pages", WORDS, figure("Last edited", (page) => day(page.updated))],
    CONTESTED: [
      "Contested pages",
      figure("Disputes", (page) => whole(page.quwi?.disputes)),
      REVERTS,
    ],
  }),
);
const RIVALS = [
  { label: "One", cell: (pair) => authorLink(pair.one?.name) },
  { label: "Other", cell: (pair) => authorLink(pair.other?.name) },
  figure("Reverts each", (pair) => `${whole(pair.revertsByOne)} : ${whole(pair.revertsByOther)}`),
  figure("Pages", (pair) => whole(pair.pages)),
];
const LEADERS = [
  { label: "Author", cell: ({ author }) => authorLink(author?.name) },
  figure("Share of the words", ({ share }) => bar(share)),
];

export default async function overview({ subject, options: { category, after } }, session) {
  if (subject) return wholeList(subject, category, after);
  const { wiki } = await ask("Overview");
  const rivals = ask("Rivalries", { category }).then(({ rivalries }) =>
    table(RIVALS, rivalries.nodes),
  );
  return [
    h("div.heading", h("h1", h("bdi", session.wiki.name ?? "The wiki")), wikiLink(wiki.url)),
    (wiki.scoresStale || !wiki.complete) &&
      notice("A load has not finished, so the scores may be out of date."),
    h(
      "section.panel",
      figures(
        ["Pages", whole(wiki.size.pages)],
        ["Revisions", whole(wiki.size.revisions)],
        ["Authors", whole(wiki.size.authors)],
        ["Mean QuWi score", decimal(wiki.quwi.score)],
        ["Scored, in UTC", minute(wiki.scoredAt)],
      ),
    ),
    h(
      "div.columns",
      panel(
        "Mean QuWi score over time",
        later(scoreChart(wiki.quwi.snapshots)),
        hint("A score grows as editors review a page and leave its text standing."),
      ),
      panel("Who wrote the wiki", table(LEADERS, wiki.authors.nodes)),
    ),
    filters(
      field("Stewards' lists for the category", "category", { placeholder: "Any" }),
      h("button", "Show"),
    ),
    h(
      "div.columns",
      [...LISTS].map(([list, [title]]) => panel(title, later(topOf(list, category)))),
      panel("Editors who undo each other", later(rivals)),
    ),
  ];
}

const tableOf = (list, pages) => table([TITLE, ...LISTS.get(list).slice(1)], pages.nodes);

async function topOf(list, category) {
  const { quality: pages } = await ask("PageList", { list, category });
  const all = h(
    "a",
    { href: address("overview", list, { category }) },
    `All ${whole(pages.totalCount)}`,
  );
  return [tableOf(list, pages), pages.pageInfo.hasNextPage && hint(all)];
}

async function wholeList(list, category, after) {
  const [title] = found(LISTS.get(list), "There is no such list.");
  const { quality: pages } = await ask("PageList", { list, category, after, first: 50 });
  return [
    h("h1", title),
    filters(field("Category", "category", { placeholder: "Any" }), h("button", "Show")),
    h("section.panel", tableOf(list, pages), pager(pages, after)),
  ];
}
