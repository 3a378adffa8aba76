"""A wiki of any size, skewed as real ones are: python -m benchmarks.generated XML PAGES

Page lengths, words and authors follow power laws. There are ten revisions a page on average.
"""

import random
import sys
from collections.abc import Iterator
from itertools import accumulate, islice, product
from pathlib import Path

from graphmodel.times import iso_time

REVISIONS_A_PAGE = 10
_FIRST_TIME, _SECONDS = 1_100_000_000, 600_000_000
_LONGEST_HISTORY, _MOST_SENTENCES = 3_000, 400
_SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
VOCABULARY = [
    "".join(parts) for n in (1, 2, 3) for parts in islice(product(_SYLLABLES, repeat=n), 40_000)
]

_HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">
<siteinfo><sitename>Generated</sitename><dbname>generatedwiki</dbname>
<base>https://generated.example/wiki/Main_Page</base><case>first-letter</case>
<namespaces><namespace key="0"/><namespace key="1">Talk</namespace>
<namespace key="14">Category</namespace></namespaces></siteinfo>
"""


class _Generator:
    def __init__(self, pages: int, seed: int) -> None:
        self._random, self._pages, self._revisions = random.Random(seed), pages, 0
        self._word_weights = _zipf(len(VOCABULARY))
        self._author_weights = _zipf(pages // 2)
        tails = [min(self._random.paretovariate(1.2), _LONGEST_HISTORY / 2) for _ in range(pages)]
        scale = REVISIONS_A_PAGE * pages / sum(tails)
        self._lengths = [
            int(tail * scale) + (self._random.random() < tail * scale % 1) for tail in tails
        ]

    def page(self, number: int) -> Iterator[str]:
        rng, count = self._random, self._lengths[number - 1]
        namespace = 1 if number % 10 == 0 else 0
        title = f"{'Talk:' * namespace}{self._words(2).capitalize()} {number}"
        yield f"<page><title>{title}</title><ns>{namespace}</ns><id>{number}</id>\n"
        category = f"\n[[Category:{VOCABULARY[int(rng.paretovariate(0.5)) % 2000].capitalize()}]]"
        times = sorted(_FIRST_TIME + rng.randrange(_SECONDS) for _ in range(count))
        for position, (time, sentences) in enumerate(zip(times, self._texts(), strict=False)):
            self._revisions += 1
            parent = f"<parentid>{self._revisions - 1}</parentid>" * (position > 0)
            text = "".join(sentences) + category
            yield (
                f"<revision><id>{self._revisions}</id>{parent}<timestamp>{iso_time(time)}</timestamp>"
                f"<contributor>{self._contributor()}</contributor>"
                f"<comment>{self._words(3)}</comment>"
                f'<text bytes="{len(text)}" xml:space="preserve">{text}</text></revision>\n'
            )
        yield "</page>\n"

    def _texts(self) -> Iterator[list[str]]:
        rng = self._random
        text = [self._sentence() for _ in range(rng.randint(2, 12))]
        while True:
            yield text
            kind, at = rng.random(), rng.randrange(len(text))
            if kind < 0.08:
                yield [*text[:at], self._sentence(), *text[at + rng.randint(0, 5) :]]  # reverted
            elif kind < 0.45 and len(text) < _MOST_SENTENCES:
                text = [*text[:at], self._sentence(), *text[at:]]
            elif kind < 0.55 and len(text) > 2:
                text = [*text[:at], *text[at + 1 :]]
            else:
                words = text[at].split(" ")
                words[rng.randrange(len(words) - 1)] = self._words(rng.randint(1, 3))
                text = [*text[:at], " ".join(words), *text[at + 1 :]]

    def _sentence(self) -> str:
        heading = f"\n\n== {self._words(2)} ==\n" * (self._random.random() < 0.1)
        return f"{heading}{self._words(self._random.randint(6, 24)).capitalize()}. "

    def _words(self, count: int) -> str:
        return " ".join(self._random.choices(VOCABULARY, cum_weights=self._word_weights, k=count))

    def _contributor(self) -> str:
        rng = self._random
        if rng.random() < 0.1:
            return f"<ip>2001:DB8:0:0:0:0:0:{rng.randrange(self._pages // 2):X}</ip>"
        [number] = rng.choices(range(1, self._pages // 2 + 1), cum_weights=self._author_weights)
        return f"<username>User {number}</username><id>{number}</id>"


def _zipf(count: int) -> list[float]:
    return list(accumulate(1 / rank for rank in range(1, count + 1)))


def write_wiki(path: Path, pages: int, seed: int = 0) -> Path:
    generator = _Generator(pages, seed)
    with path.open("w") as file:
        file.write(_HEAD)
        for number in range(1, pages + 1):
            file.writelines(generator.page(number))
        file.write("</mediawiki>\n")
    return path


if __name__ == "__main__":
    write_wiki(Path(sys.argv[1]), int(sys.argv[2]))
