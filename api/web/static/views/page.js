// A page's text, shaded.

import { ask } from "../api.js";
import { Reader } from "../article/reader.js";
import { SHADINGS } from "../article/shadings.js";
import { pageHeading } from "../parts/links.js";
import { found, notice } from "../parts/panels.js";

export default async function page({ subject: title, options }, session) {
  const shown = found((await ask("Page", { title })).page, `There is no page “${title}”.`);
  const heading = pageHeading(shown, "page");
  const readable = shown.timeline.ids.filter((_, position) => shown.timeline.readable[position]);
  if (!readable.length) return [heading, notice("None of this page's text can be read.")];
  const revision = Number(options.revision ?? readable.at(-1));
  found(readable.includes(revision), `“${shown.title}” has no such revision that can be read.`);
  const shade = Object.hasOwn(SHADINGS, options.shade) ? options.shade : "author";
  return [
    heading,
    !shown.historyComplete &&
      notice("Some revisions are missing, so words may be credited to a later editor."),
    await new Reader(shown, { ...options, revision, shade }, session).open(),
  ];
}
