// A text's words, and the spans that show them.

/** The API counts code points, and JavaScript counts UTF-16 units. */
function unitsOf(text) {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (offset) => offset;
  const places = [0];
  for (const character of text) places.push(places.at(-1) + character.length);
  return (offset) => places[offset];
}

export class Words {
  constructor({ text, starts, ends }) {
    const units = unitsOf(text);
    Object.assign(this, { text, starts: starts.map(units), ends: ends.map(units) });
  }

  word(index) {
    return this.text.slice(this.starts[index], this.ends[index]);
  }

  /** The last word that starts at or before a place; -1 if there is none. */
  indexAt(place) {
    let [low, high] = [0, this.starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= place) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** A span for each word, with the signs that follow it, so that a passage is one band. */
  spans(start, end, shadeOf) {
    const fragment = new DocumentFragment();
    for (let index = this.indexAt(start); start < end; index++) {
      const stop = Math.min(this.starts[index + 1] ?? end, end);
      const span = fragment.appendChild(document.createElement("span"));
      span.textContent = this.text.slice(start, stop);
      if (index >= 0) span.style.background = shadeOf(index);
      if (start < this.ends[index]) span.dataset.word = index;
      start = stop;
    }
    return fragment;
  }
}
