// Show the view that the address names.

import { ApiError, ask } from "./api.js";
import { fill, h } from "./dom.js";
import { account, signInForm } from "./parts/account.js";
import { problem } from "./parts/panels.js";
import { currentRoute } from "./routes.js";

const VIEWS = [
  "experts",
  "pages",
  "page",
  "evolution",
  "diff",
  "authors",
  "author",
  "patrol",
  "overview",
];
const main = document.querySelector("main");
let session = null;
let shown = null;

async function openSession() {
  const opened = await ask("Session");
  fill(document.getElementById("site"), opened.wiki.name ?? "Phrasegraph");
  fill(document.getElementById("account"), account(opened.me));
  return opened;
}

async function contentOf() {
  const route = currentRoute();
  const name = route.view || "experts";
  if (!VIEWS.includes(name)) throw new ApiError("There is no such view.", "NOT_FOUND");
  const [view, opened] = await Promise.all([
    import(`./views/${name}.js`),
    session ?? openSession(),
  ]);
  session = opened;
  return view.default(route, session);
}

function failure(error) {
  if (error.code === "UNAUTHENTICATED") return [h("h1", "Sign in"), signInForm()];
  const heading = error.code === "NOT_FOUND" ? "Not found" : "This cannot be shown";
  return [h("h1", heading), problem(error)];
}

async function show() {
  const [wanted, isFirst] = [location.hash, shown === null];
  shown = wanted;
  main.ariaBusy = true;
  const content = await contentOf().catch(failure);
  if (shown !== wanted) return;
  const focused = document.activeElement.name;
  fill(main, content).ariaBusy = false;
  document.title = `${main.querySelector("h1").textContent} · Phrasegraph`;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === (wanted.split("?")[0] || "#/") ? "page" : null;
  }
  // Someone who changed a filter stays on it.
  const control = focused && main.querySelector(`[name="${focused}"]`);
  (control || main.querySelector("[autofocus]") || (isFirst ? null : main))?.focus({
    preventScroll: true,
  });
  if (!control) scrollTo(0, 0);
}

document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", show);
show();
