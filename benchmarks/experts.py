"""The expert finder against its target: python -m benchmarks.experts --home DIR

The keywords are the titles of content pages and the names of categories, drawn at random.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np

from graphmodel.database.connection import Graph, connect
from tests.asking import ask

TARGET_MILLISECONDS = 30
SEARCHES = 150

_NAMES = """
RETURN COLLECT {
  MATCH (page:Page {namespace: 0}) WHERE page.redirect IS NULL AND page.title_terms <> ''
  RETURN page.title ORDER BY page.id
} AS titles, COLLECT {
  MATCH (category:Category) WHERE category.terms <> '' RETURN category.name ORDER BY category.name
} AS categories
"""

_FIELDS = {
    "ranking": "author { name } score evidence { page { title } share }",
    "with reputations and passages": """score evidence { page { title } share passage }
        author { name reputation { words editSurvivalRate readership } }""",
}


def milliseconds(graph: Graph, fields: str, keywords: str) -> float:
    query = f"query ($words: String!) {{ experts(keywords: $words, first: 5) {{ {fields} }} }}"
    start = time.perf_counter()
    ask(graph, query, words=keywords)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="a home that has a wiki loaded")
    with connect(parser.parse_args().home, create=False) as graph:
        rng = random.Random(0)
        print(f"Through GraphQL; the target for a median is {TARGET_MILLISECONDS} ms")
        for kind, names in graph.read(_NAMES)[0].items():
            for name, fields in _FIELDS.items() if names else ():
                times = [milliseconds(graph, fields, k) for k in rng.choices(names, k=2 * SEARCHES)]
                median, slow = np.percentile(times[SEARCHES:], [50, 95])  # the rest warmed the JVM
                print(f"  {kind}, {name}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


if __name__ == "__main__":
    main()
