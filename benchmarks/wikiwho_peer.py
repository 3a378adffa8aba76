"""PyPI's WikiWho on a dump, a line of JSON a page: python -m benchmarks.wikiwho_peer XML"""

import json
import sys
from pathlib import Path

import mwxml
from WikiWho.utils import iter_rev_tokens
from WikiWho.wikiwho import Wikiwho


def main(dump: Path) -> None:
    with dump.open("rb") as file:
        for page in mwxml.Dump.from_file(file):
            analysis = Wikiwho(page.title)
            analysis.analyse_article_from_xml_dump(page)
            last = [analysis.revisions[each] for each in analysis.ordered_revisions[-1:]]
            tokens = [token for revision in last for token in iter_rev_tokens(revision)]
            line = {
                "title": page.title,
                "words": [token.value for token in tokens],
                "origins": [token.origin_rev_id for token in tokens],
            }
            print(json.dumps(line))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
