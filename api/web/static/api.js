// The dashboard's one way to the wiki: the operations in ./operations, sent to /graphql.

const TOKEN = "phrasegraph token";
const operations = new Map();

export class ApiError extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export const hasToken = () => localStorage.getItem(TOKEN) !== null;
export const rememberToken = (token) => localStorage.setItem(TOKEN, token);
export const forgetToken = () => localStorage.removeItem(TOKEN);

export function authorization() {
  return hasToken() ? { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` } : {};
}

async function operation(name) {
  if (!operations.has(name)) {
    const response = await fetch(`static/operations/${name}.graphql`);
    if (!response.ok) throw new Error(response.statusText);
    operations.set(name, await response.text());
  }
  return operations.get(name);
}

async function send(name, variables) {
  const response = await fetch("graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...authorization() },
    body: JSON.stringify({ query: await operation(name), variables }),
  });
  return response.json();
}

export async function ask(name, variables = {}) {
  const { data, errors } = await send(name, variables).catch(() => {
    throw new ApiError("The server cannot be reached. Try again shortly.", "UNREACHABLE");
  });
  if (errors) throw new ApiError(errors[0].message, errors[0].extensions.code);
  return data;
}
