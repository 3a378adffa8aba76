// GraphiQL, with the token that the dashboard was given.

import { authorization } from "./api.js";

const { GraphiQL, React, ReactDOM } = window;

const defaultQuery = `{
  wiki { name size { pages revisions authors } }
  authors(first: 5) {
    nodes { name reputation { words } }
  }
}
`;
const fetcher = GraphiQL.createFetcher({
  url: "graphql",
  headers: authorization(),
  enableIncrementalDelivery: false,
});

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery }),
);
