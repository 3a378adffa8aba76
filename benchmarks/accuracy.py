"""Attribution against a known truth, beside WikiWho.

python -m benchmarks.accuracy SIMULATOR SOURCE... [--seeds N...]

SIMULATOR writes a history of simulated edits to the sentences of a dump, with each word's origin.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.programs import PHRASEGRAPH, WIKIWHO, output_of
from graphmodel.text.words import folded

PROGRAMS = {
    "tracked": [*PHRASEGRAPH, "attribute", "--method", "tracked"],
    "phrase": [*PHRASEGRAPH, "attribute", "--method", "phrase"],
    "WikiWho": WIKIWHO,
}

Letters = list[tuple[str, int]]


def letters_of(words: Iterable[tuple[str, int]]) -> Letters:
    """Programs split words differently, so they are compared letter by letter."""
    return [(letter, origin) for word, origin in words for letter in folded(word) if letter != " "]


def attributed(program: list[str], dump: Path) -> dict[str, Letters]:
    pages = map(json.loads, output_of(*program, dump).splitlines())
    return {p["title"]: letters_of(zip(p["words"], p["origins"], strict=True)) for p in pages}


def errors_in(found: Letters, truth: list[tuple[str, int]]) -> int:
    """Words whose first letter has the wrong origin."""
    errors = place = 0
    for word in truth:
        letters = letters_of([word])
        errors += found[place : place + 1] != letters[:1]
        place += len(letters)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("simulator")
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--seeds", nargs="+", type=int, default=random.sample(range(10**6), 3))
    arguments = parser.parse_args()
    words, errors = 0, Counter[str]()
    with TemporaryDirectory() as folder:
        dump, answers = Path(folder, "history.xml"), Path(folder, "truth.json")
        for source in arguments.sources:
            for seed in arguments.seeds:
                output_of(
                    sys.executable, arguments.simulator, source, dump, answers, "--seed", seed
                )
                truth = json.loads(answers.read_text())
                words += sum(map(len, truth.values()))
                for name, program in PROGRAMS.items():
                    found = attributed(program, dump)
                    errors[name] += sum(errors_in(found[title], truth[title]) for title in truth)
    print(f"{words:,} words, seeds {arguments.seeds}")
    for name, wrong in errors.items():
        share = wrong / errors["WikiWho"]
        print(f"{name:8} {1 - wrong / words:7.2%} right, {share:.2f} of WikiWho's errors")


if __name__ == "__main__":
    main()
