"""The web server: GraphQL over HTTP, and the dashboard."""
