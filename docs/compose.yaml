# Untested. See deployment.md.
name: phrasegraph

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: [graph:/data]
    healthcheck:
      test: wget --quiet --spider http://localhost:7474
      interval: 5s
      retries: 30
    restart: unless-stopped

  phrasegraph:
    build:
      context: ..
      dockerfile_inline: |
        FROM python:3.12-slim
        COPY . /source
        RUN pip install --no-cache-dir /source && useradd --create-home phrasegraph
        USER phrasegraph
        ENTRYPOINT ["phrasegraph"]
    command: serve --host 0.0.0.0
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      PHRASEGRAPH_TOKEN: ${PHRASEGRAPH_TOKEN:?Set PHRASEGRAPH_TOKEN}
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      neo4j: { condition: service_healthy }
    restart: unless-stopped

volumes:
  graph:
