// The text of a page with its controls and side panels, redrawn in place as the reader chooses.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { savedBy } from "../parts/links.js";
import { stars } from "../parts/marks.js";
import { hint, legend, panel, problem } from "../parts/panels.js";
import { remember } from "../routes.js";
import { wordCard } from "./card.js";
import { ratingWidget } from "./rating.js";
import { asArticle, asWikitext } from "./render.js";
import { SHADINGS, authorColours } from "./shadings.js";
import { authorShares } from "./shares.js";
import { revisionSlider } from "./slider.js";
import { Words } from "./words.js";

export class Reader {
  colours = new Map();
  answers = new Map();
  drawings = 0;

  /** The choices are { revision, shade, raw, only }, as in the address. */
  constructor(page, choices, { wiki, me }) {
    Object.assign(this, { page, choices, wiki, me });
    const label = "The text. Arrow keys move from word to word.";
    this.article = h("article", { tabindex: 0, lang: wiki.language, "aria-label": label });
    this.card = wordCard(this.article, () => this.shown);
    for (const part of ["key", "saved", "shares", "quality", "rating"]) this[part] = h("div");
  }

  async open() {
    await this.draw();
    const choose = (revision) => this.choose({ revision });
    const slider = revisionSlider(this.page.timeline, this.choices.revision, choose);
    return h(
      "div.with-aside",
      h(
        "section.panel.reader",
        h("div.controls", this.switches(), slider, this.saved, this.key),
        this.article,
        this.card.card,
      ),
      h(
        "aside",
        panel("Authors", this.shares),
        panel("Trust", this.quality),
        panel("Readers' ratings", this.rating),
      ),
    );
  }

  switches() {
    const option = ([shade, { label }]) => {
      const onchange = () => this.choose({ shade });
      const checked = shade === this.choices.shade;
      return h(
        "label",
        h("input", { type: "radio", name: "shade", value: shade, checked, onchange }),
        label,
      );
    };
    const onchange = ({ target }) => this.choose({ raw: target.checked ? "on" : null });
    this.shades = h(
      "div.segments",
      { role: "radiogroup", "aria-label": "Shade by" },
      Object.entries(SHADINGS).map(option),
    );
    const raw = h("input", { type: "checkbox", checked: Boolean(this.choices.raw), onchange });
    return h("div.switches", this.shades, h("label.tick", raw, "Wikitext"));
  }

  choose(changes) {
    // The slider's pause may outlast the view.
    if (!this.article.isConnected) return;
    if ("revision" in changes) this.answers.clear();
    Object.assign(this.choices, changes);
    remember(changes);
    this.shades.querySelector(`[value=${this.choices.shade}]`).checked = true;
    return this.draw().catch((error) => fill(this.key, problem(error)));
  }

  async fetched(operation) {
    const { revision } = this.choices;
    const key = `${operation} ${revision}`;
    if (!this.answers.has(key))
      this.answers.set(key, (await ask(operation, { revision })).revision);
    return this.answers.get(key);
  }

  async draw() {
    const drawing = ++this.drawings;
    const { operation, of } = SHADINGS[this.choices.shade];
    this.article.ariaBusy = true;
    const [revision, values] = await Promise.all([
      this.fetched("Text"),
      operation && this.fetched(operation),
    ]);
    if (drawing !== this.drawings) return;
    if (revision.id !== this.shown?.revision.id) this.describe(revision);
    const setting = { colours: this.colours, only: this.choices.only, wiki: this.wiki };
    const [words, shading] = [new Words(revision.attribution), of(values ?? revision, setting)];
    this.shown = { revision, words, shading };
    this.card.close();
    const blocks = (this.choices.raw ? asWikitext : asArticle)(words, shading.shadeOf, this.wiki);
    fill(this.article, blocks.length ? blocks : hint("This revision is empty.")).ariaBusy = false;
    fill(this.key, hint(shading.remark), legend(shading.key));
    fill(
      this.shares,
      authorShares(revision.attribution.authors, setting, (only) => this.pick(only)),
    );
  }

  async pick(only) {
    await this.choose({ only, shade: "author" });
    (
      this.shares.querySelector("[aria-pressed=true]") ?? this.shares.querySelector("button")
    ).focus();
  }

  describe(revision) {
    const { attribution, trust } = revision;
    this.colours = authorColours(attribution.authors, this.colours);
    fill(this.saved, hint(savedBy(revision)));
    fill(
      this.quality,
      h("p.large", stars(trust.quality.stars)),
      hint(`Rated authors wrote ${percent(trust.quality.coverage)} of this text.`),
      trust.quality.score !== null &&
        hint(`On average ${percent(trust.quality.score)} of what they write lasts.`),
    );
    fill(this.rating, ratingWidget(this.page.title, revision.id, this.me));
  }
}
