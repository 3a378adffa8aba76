// The ways to shade a text. Each names the operation that fetches its values, and turns them into
// a word's shade, a sentence about the word, a key to the shades and a remark on the whole.

import { BLUES, ORANGES, OTHERS, PEOPLE, UNRATED, pale } from "../colours.js";
import { counted, decimal, nameOr, percent, tenths, whole } from "../format.js";

/** Shades for the values below each bound, and from the last bound up. */
function scale(shades, bounds, format) {
  const labels = [
    ...bounds.map((bound) => `under ${format(bound)}`),
    `${format(bounds.at(-1))} or more`,
  ];
  return {
    shade: (value) => (value === null ? UNRATED : shades[bounds.filter((b) => b <= value).length]),
    key: labels.map((label, step) => [shades[step], label]),
  };
}

export const unshaded = (remark) => ({
  shadeOf: () => "transparent",
  describe: () => null,
  key: [],
  remark,
});

/** Colours for the leading authors. Those who had one in `earlier` keep it. */
export function authorColours(shares, earlier) {
  const leaders = shares.slice(0, PEOPLE.length).map(({ author }) => author?.name ?? null);
  const free = PEOPLE.filter((colour) => !leaders.some((name) => earlier.get(name) === colour));
  return new Map(leaders.map((name) => [name, earlier.get(name) ?? free.shift()]));
}

function byAuthor({ attribution: { authorNames, authors } }, { colours, only }) {
  const colourOf = (name) => colours.get(name) ?? OTHERS;
  if (only) {
    const shade = pale(colours.get(only) ?? PEOPLE[0]);
    const shadeOf = (word) => (authorNames[word] === only ? shade : "transparent");
    return { ...unshaded("One author's words."), shadeOf, key: [[shade, only]] };
  }
  const key = [...colours].map(([name, colour]) => [pale(colour), nameOr(name)]);
  return {
    ...unshaded("Who first wrote each word, however it was moved or restored since."),
    shadeOf: (word) => pale(colourOf(authorNames[word])),
    key: authors.length > key.length ? [...key, [pale(OTHERS), "Others"]] : key,
  };
}

function byAge({ trust: { ages } }) {
  const { shade, key } = scale(BLUES, [1, 5, 20, 100], whole);
  return {
    shadeOf: (word) => shade(ages[word]),
    describe: (word) => `It has survived ${counted(ages[word], "edit")}.`,
    key,
    remark: "How many edits each word has survived. The newest are darkest.",
  };
}

function byTrust({ trust: { scores, stars } }, { wiki }) {
  return {
    shadeOf: (word) => (stars[word] === null ? UNRATED : ORANGES[stars[word] - 1]),
    describe: (word) =>
      scores[word] === null
        ? "Its author is not rated yet."
        : `${percent(scores[word])} of its author's phrases survive ${counted(wiki.survivalK, "edit")}.`,
    key: [
      ...ORANGES.map((shade, step) => [shade, counted(step + 1, "star")]),
      [UNRATED, "unrated"],
    ],
    remark: "How well the writing of each word's author lasts, against the rest of the wiki.",
  };
}

function byQuwi({ quwi }) {
  if (!quwi?.words) return unshaded("Only content pages have QuWi scores, once they are scored.");
  const { shade, key } = scale(BLUES, [0.2, 0.4, 0.6, 0.8], tenths);
  return {
    shadeOf: (word) => shade(quwi.words.scores[word]),
    describe: (word) => `Its QuWi score is ${decimal(quwi.words.scores[word])}.`,
    key,
    remark:
      "How far later editors have approved each word, as of this revision. Dark text is unreviewed, not weak.",
  };
}

function byForecast({ forecast, forecastUnavailable }) {
  if (!forecast) return unshaded(forecastUnavailable);
  const { probabilities, reasons, horizon } = forecast;
  const { shade, key } = scale(ORANGES, [0.25, 0.5, 0.75, 0.9], percent);
  const edits = counted(horizon, "more edit");
  return {
    shadeOf: (word) => shade(probabilities[word]),
    describe: (word) => `${percent(probabilities[word])} likely to last ${edits}.`,
    reasonsFor: (word) => reasons[word],
    key,
    remark: `The chance that each word is still here after ${edits}. Choose a word for the reasons.`,
  };
}

export const SHADINGS = {
  author: { label: "Author", of: byAuthor },
  age: { label: "Age", operation: "Trust", of: byAge },
  trust: { label: "Trust", operation: "Trust", of: byTrust },
  quwi: { label: "QuWi", operation: "WordScores", of: byQuwi },
  forecast: { label: "Forecast", operation: "Forecast", of: byForecast },
};
