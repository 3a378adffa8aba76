// The card that tells a word's origin and history, by pointer, touch or keyboard.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { authorLink, diffLink } from "../parts/links.js";
import { hint, problem } from "../parts/panels.js";

const REST_MILLISECONDS = 250;
const EVENTS_SHOWN = 6;

/** `shown()` gives the revision, words and shading that the article now has. */
export function wordCard(article, shown) {
  const card = h("div.card", { role: "status", hidden: true });
  let [chosen, pinned, timer] = [null, false, null];

  function close() {
    clearTimeout(timer);
    chosen?.classList.remove("chosen");
    [chosen, pinned, card.hidden] = [null, false, true];
  }

  function open(span, pin) {
    close();
    [chosen, pinned, card.hidden] = [span, pin, false];
    span.classList.add("chosen");
    card.classList.toggle("pinned", pin);
    const [index, history] = [Number(span.dataset.word), h("div")];
    fill(card, origin(shown(), index), history);
    place(card, span);
    timer = setTimeout(async () => {
      fill(history, await historyOf(shown().revision.id, index).catch(problem));
      if (chosen === span) place(card, span);
    }, REST_MILLISECONDS);
  }

  article.addEventListener("pointerover", ({ target, pointerType }) => {
    if (!pinned && pointerType === "mouse" && target.dataset.word) open(target, false);
  });
  article.addEventListener("pointerleave", () => pinned || close());
  article.addEventListener("click", ({ target }) => {
    if (target.dataset.word && !(pinned && target === chosen)) open(target, true);
    else close();
  });
  article.addEventListener("keydown", (event) => {
    const span = neighbour(article, chosen, event.key);
    if (!span) return;
    event.preventDefault();
    span.scrollIntoView({ block: "nearest" });
    open(span, true);
  });
  for (const element of [article, card]) {
    element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }
  return { card, close };
}

/** Left and right go by word, in the text's own direction. Up and down go by paragraph. */
function neighbour(article, span, key) {
  if (!key.startsWith("Arrow") || document.activeElement !== article) return null;
  const spans = [...article.querySelectorAll("[data-word]")].filter(
    (each) => !each.closest("[hidden]"),
  );
  if (!span) return spans[0];
  const onward =
    key === "ArrowDown" || key === (span.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight");
  const at = spans.indexOf(span);
  const candidates = onward ? spans.slice(at + 1) : spans.slice(0, at).reverse();
  if (key === "ArrowLeft" || key === "ArrowRight") return candidates[0];
  const block = span.closest("article > *");
  return candidates.find((each) => !block.contains(each));
}

function place(card, span) {
  const [word, margin] = [span.getBoundingClientRect(), 8];
  const frame = card.offsetParent?.getBoundingClientRect() ?? new DOMRect();
  const fitsBelow = word.bottom + card.offsetHeight + margin < innerHeight;
  const top = fitsBelow ? word.bottom + margin : word.top - card.offsetHeight - margin;
  const left = Math.min(word.left, frame.right - card.offsetWidth - margin);
  card.style.setProperty("--top", `${top - frame.top}px`);
  card.style.setProperty("--left", `${left - frame.left}px`);
}

function origin({ revision: { attribution }, words, shading }, index) {
  const written = { id: attribution.origins[index], timestamp: attribution.writtenAt[index] };
  const [description, reasons] = [shading.describe(index), shading.reasonsFor?.(index)];
  return [
    h("p", h("b", h("bdi", words.word(index)))),
    h("p", "By ", authorLink(attribution.authorNames[index]), ", ", diffLink(written)),
    description && h("p", description),
    reasons &&
      h(
        "ul",
        reasons.map((reason) => h("li", reason)),
      ),
  ];
}

async function historyOf(revision, index) {
  const { attribution } = (await ask("WordHistory", { revision, index })).revision;
  const events = attribution.wordHistory.slice(1);
  if (!events.length) return hint("It has never been removed.");
  const line = ({ present, revision: at }) =>
    h(
      "li",
      present ? "Restored by " : "Removed by ",
      authorLink(at.author?.name),
      ", ",
      diffLink(at),
    );
  return [
    hint(
      events.length > EVENTS_SHOWN
        ? `The last ${EVENTS_SHOWN} of ${events.length} changes:`
        : "Its history:",
    ),
    h("ul", events.slice(-EVENTS_SHOWN).map(line)),
  ];
}
