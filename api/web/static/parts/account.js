// Signing in with a token, which this browser then keeps.

import { forgetToken, hasToken, rememberToken } from "../api.js";
import { h } from "../dom.js";

export function account(reader) {
  const signOut = () => {
    forgetToken();
    location.reload();
  };
  return [
    reader !== null && h("bdi", reader),
    hasToken() && h("button.plain", { onclick: signOut }, "Sign out"),
  ];
}

export function signInForm() {
  const input = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    rememberToken(input.value.trim());
    location.reload();
  };
  return h(
    "form.filters",
    { onsubmit },
    h("label", "Your token", input),
    h("button", "Sign in"),
    hasToken() && [h("p.quiet", "The token that you gave does not allow this."), account(null)],
  );
}
