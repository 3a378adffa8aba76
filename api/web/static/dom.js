// Elements are built here and never from HTML, so that a wiki's text stays text.

/** `h("a.quiet", { href }, "text")`. The attributes may be left out; `on…` adds a listener. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and null and false left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (isGiven(child)) element.append(child);
  return element;
}

export const joined = (items, separator) => items.map((item, n) => [n > 0 && separator, item]);

const isGiven = (value) => value !== null && value !== undefined && value !== false;
