"""The connection to Neo4j, and the server that runs when the user has none of their own."""
