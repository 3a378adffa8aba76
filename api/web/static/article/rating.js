// The readers' ratings of a revision, and this reader's own vote.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, tenths } from "../format.js";
import { signInForm } from "../parts/account.js";
import { MOST_STARS } from "../parts/marks.js";
import { hint, problem } from "../parts/panels.js";

const OVERALL = "overall";

export function ratingWidget(title, revision, reader) {
  const [rows, outcome] = [h("div", hint("Loading…")), h("div", { role: "status" })];

  async function refresh() {
    const variables = { title, revision, reader, voting: reader !== null };
    const {
      page,
      revision: { ratings },
    } = await ask("Ratings", variables);
    const own = new Map(page.votes?.nodes.map(({ aspect, stars }) => [aspect, stars]));
    const aspects = new Set([OVERALL, ...ratings.map(({ aspect }) => aspect), ...own.keys()]);
    const focused = rows.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(
      rows,
      [...aspects].map((aspect) =>
        h(
          "div.rating",
          h("bdi", aspect),
          reader !== null && ballot(aspect, own.get(aspect), vote),
          summary(ratings.find((rating) => rating.aspect === aspect)),
        ),
      ),
    );
    [...rows.querySelectorAll("button")].find((star) => star.ariaLabel === focused)?.focus();
  }

  async function vote(aspect, stars) {
    await ask("Rate", { revision, aspect, stars })
      .then(refresh)
      .then(
        () => fill(outcome, hint(stars ? "Your vote is counted." : "Your vote is withdrawn.")),
        report,
      );
  }

  const report = (error) => fill(outcome, problem(error));
  refresh().catch(report);
  return [
    rows,
    outcome,
    reader === null && h("details", h("summary", "Sign in to vote"), signInForm()),
  ];
}

function summary(rating) {
  if (!rating?.mean) return hint("No votes on this text.");
  const { mean, effectiveVotes, votes } = rating;
  return hint(
    h("b", tenths(mean)),
    ` from ${counted(votes, "vote")}, worth ${tenths(effectiveVotes)} for this text`,
  );
}

/** Choosing the same stars again withdraws the vote. */
function ballot(aspect, given, vote) {
  const star = (stars) => {
    const attributes = {
      "aria-label": `${aspect}: ${counted(stars, "star")}`,
      "aria-pressed": String(stars === given),
      onclick: () => vote(aspect, stars === given ? null : stars),
    };
    return h("button.plain", attributes, stars <= given ? "★" : "☆");
  };
  return h(
    "span.ballot",
    Array.from({ length: MOST_STARS }, (_, step) => star(step + 1)),
  );
}
