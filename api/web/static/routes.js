// A view's address is #/VIEW/SUBJECT?OPTIONS, which works under any prefix of a proxy.

export function address(view, subject = "", options = {}) {
  const given = Object.entries(options).filter(([, value]) => (value ?? "") !== "");
  const path = subject === "" ? view : `${view}/${encodeURIComponent(subject)}`;
  return `#/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function currentRoute() {
  const [, view, subject, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/);
  const options = Object.fromEntries(new URLSearchParams(query));
  return { view, subject: decodeURIComponent(subject), options };
}

/** The present address, with some options changed. */
export function addressWith(changes) {
  const { view, subject, options } = currentRoute();
  return address(view, subject, { ...options, ...changes });
}

/** For a view that has already shown the change. */
export const remember = (changes) => history.replaceState(null, "", addressWith(changes));
