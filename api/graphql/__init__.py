"""The GraphQL schema: bare node types, and the fields that each subject adds to them."""
