// An author: her reputations, her survival curve, and the terms of her QuWi scores.

import { ask } from "../api.js";
import { survivalChart } from "../charts/survival.js";
import { h, joined } from "../dom.js";
import { counted, day, decimal, percent, share, whole } from "../format.js";
import { authorLink, contactLink, diffLink, pageLink, wikiLink } from "../parts/links.js";
import { authorTags, bar, stars, tag } from "../parts/marks.js";
import { figures, found, hint, later, panel } from "../parts/panels.js";
import { table } from "../parts/table.js";

export default async function author({ subject: name }, { wiki }) {
  const scores = ask("AuthorScores", { name }).then((data) => data.author?.quwi);
  const [authorPart, readerPart] = [later(scores.then(asAuthor)), later(scores.then(asReader))];
  const person = found((await ask("Author", { name })).author, `There is no author “${name}”.`);
  const { reputation, mainAccount, otherAccounts } = person;
  const accounts = [mainAccount, ...otherAccounts].filter(
    (other) => other && other.name !== person.name,
  );
  const pages = [
    { label: "Page", cell: ({ page }) => pageLink(page.title, { only: person.name }) },
    { label: "Words", numeric: true, cell: ({ words }) => whole(words) },
    { label: "Share", numeric: true, cell: (part) => bar(part.share) },
  ];
  const facts = [
    counted(person.revisionCount, "revision"),
    `last active ${day(person.lastActive)}`,
    contactLink(person.contact),
    accounts.length && [
      "also ",
      joined(
        accounts.map((other) => authorLink(other.name)),
        ", ",
      ),
    ],
  ];
  return [
    h("div.heading", h("h1", h("bdi", person.name), authorTags(person)), wikiLink(person.url)),
    h(
      "section.panel",
      reputation && reputations(reputation, wiki.survivalK),
      hint(joined(facts.filter(Boolean), " · ")),
    ),
    h(
      "div.columns",
      panel("How long the writing lasts", later(curve(reputation, wiki.survivalK))),
      panel("Words on pages today", table(pages, person.pages.nodes, { empty: "None are left." })),
      panel("QuWi score as an author", authorPart),
      panel("QuWi score as a reader", readerPart),
    ),
  ];
}

function reputations(of, k) {
  return figures(
    ["Quantity", stars(of.quantityStars), `${counted(of.words, "word")} on content pages`],
    [
      "Value",
      stars(of.readershipStars),
      of.readership !== null && `${whole(of.readership)} views drawn`,
    ],
    [
      "Quality",
      stars(of.qualityStars),
      of.editSurvivalRate !== null &&
        `${percent(of.editSurvivalRate)} survive ${counted(k, "edit")}`,
    ],
  );
}

async function curve(reputation, k) {
  if (!reputation?.survival) return hint("This author has written no phrase on a content page.");
  const expected = reputation.phraseLifeExpectancy;
  return [
    await survivalChart(reputation.survival, k),
    hint(
      "The band is the 95% limits, which are optimistic, since phrases die together.",
      expected !== null && ` A new phrase can expect to last ${whole(expected)} edits.`,
    ),
  ];
}

function asAuthor(quwi) {
  const cell = ({ page, contribution: made }) => [
    pageLink(page.title),
    made?.deletion && tag("deletion"),
    made && h("div.quiet", diffLink(made.revision)),
  ];
  const meaning =
    "How much of each contribution later editors left standing, weighted by its size and by their scores.";
  return explanation(
    quwi?.authorScore,
    quwi?.authorTerms,
    meaning,
    { label: "Contribution", cell },
    "Score",
  );
}

function asReader(quwi) {
  const meaning =
    "How well this editor's keeping and cutting agrees with that of the others, page by page.";
  const source = { label: "Page", cell: ({ page }) => pageLink(page.title) };
  return explanation(quwi?.readerScore, quwi?.readerTerms, meaning, source, "Agreement");
}

/** A score as the sum of its terms: the heaviest, and the rest in one. */
function explanation(score, terms, meaning, source, valueLabel) {
  if (score === null || score === undefined) return hint("Unrated: there are no judgments yet.");
  const heading = [h("p.large", h("b", decimal(score))), hint(meaning)];
  if (!terms) return [heading, hint("Its terms will be back when the wiki has been scored again.")];
  const columns = [
    source,
    { label: "Weight", numeric: true, cell: (term) => share(term.weight) },
    { label: `× ${valueLabel}`, numeric: true, cell: (term) => decimal(term.value) },
    { label: "= Adds", numeric: true, cell: (term) => decimal(term.amount) },
  ];
  const others = terms.totalCount - terms.nodes.length;
  const rest = Math.max(
    0,
    terms.nodes.reduce((left, term) => left - term.amount, score),
  );
  return [
    heading,
    table(columns, terms.nodes),
    others > 0 && hint(`The other ${whole(others)} add ${decimal(rest)}.`),
  ];
}
