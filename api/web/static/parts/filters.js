// Forms whose values are the options in the address.

import { h } from "../dom.js";
import { addressWith, currentRoute } from "../routes.js";

export function filters(...controls) {
  const form = h("form.filters", controls);
  const { options } = currentRoute();
  const named = [...form.elements].filter((control) => control.name);
  const isBox = (control) => control.type === "checkbox";
  for (const control of named.filter(({ name }) => name in options)) {
    control[isBox(control) ? "checked" : "value"] = options[control.name];
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const valueOf = (control) => (isBox(control) && !control.checked ? null : control.value);
    const values = Object.fromEntries(named.map((control) => [control.name, valueOf(control)]));
    location.hash = addressWith({ ...values, after: null });
  });
  // What is typed waits for Enter or the button.
  form.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=checkbox]")) form.requestSubmit();
  });
  return form;
}

export function field(label, name, attributes = {}) {
  return h("label", label, h("input", { name, type: "search", dir: "auto", ...attributes }));
}

/** The choices are [value, label] pairs, and the first is the default. */
export function menu(label, name, choices) {
  const choice = ([value, text]) => h("option", { value }, text);
  return h("label", label, h("select", { name }, choices.map(choice)));
}

export const tick = (label, name) => h("label.tick", h("input", { name, type: "checkbox" }), label);
