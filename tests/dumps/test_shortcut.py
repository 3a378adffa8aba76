"""The shortcut changes nothing: neither the pages nor the errors, with their lines."""

import random

import pytest

from loaders.dumps import compression
from loaders.dumps.shortcut import Shortcut
from tests.dumps.writing import TWO_PAGES, dump, outcome, page, revision

PIECES = [
    "peat ",
    "\n",
    "\n\n",
    "é",
    "漢",
    "\ufffd",
    "&amp;",
    "&lt;",
    "&amp;lt;",
    "&#39;",
    "\t",
    "]]",
]
ODDITIES = [
    *(b"\r", b"\r\n", b"&#10;", b"&#13;", b">", b"]]>", b"<br/>", b"\x0b", b"\xff", b"&", b"&x;"),
    *(b"<!--", b"<![CDATA[", b"<?pi ", b"<revision>", b"</revision>", "\uffff".encode(), b" "),
]


def random_dump(rng):
    text, pages = rng.choices(PIECES, k=300), []
    for number in range(1, 4):
        revisions = []
        for step in range(8):
            for _ in range(rng.randint(0, 2)):
                start = rng.choice((0, len(text), rng.randint(0, len(text))))
                text[start : start + rng.randint(0, 9)] = rng.choices(PIECES, k=rng.randint(0, 9))
            comment = f"<comment>{''.join(rng.choices(PIECES, k=2))}</comment>"
            body = f"<text>{''.join(text)}</text>"
            revisions.append(revision(number * 10 + step, body=body, before=comment))
        pages.append(page(number, *revisions))
    data = dump(*pages).encode()
    for _ in range(rng.randint(0, 2)):
        at = rng.randint(len(data) // 10, len(data) - 1)
        data = data[:at] + rng.choice(ODDITIES) + data[at:]
    return data


@pytest.fixture
def both_ways(monkeypatch):
    def outcomes(path):
        quick = outcome(path)
        with monkeypatch.context() as patch:
            patch.setattr(Shortcut, "_run", lambda self, data, position, stop: ([], position))
            plain = outcome(path)
        # The parser quotes some of the bytes near a fault, which are not the same.
        return [(pages, str(error).partition("(")[0]) for pages, error in (quick, plain)]

    return outcomes


def test_ordinary_revisions_are_taken_out_and_lines_stay():
    shortcut = Shortcut()
    shortened = shortcut.shorten(TWO_PAGES.encode()) + shortcut.rest()
    texts = [[text for _, text, _ in run] for run in shortcut.runs.values()]
    assert texts == [[b"peat", b"peat & fen"], [b"reeds"]]
    assert b"peat" not in shortened
    assert shortened.count(b"\n") == TWO_PAGES.count("\n")


def test_generated_dumps(saved, both_ways, monkeypatch):
    for seed in range(300):
        rng = random.Random(seed)
        monkeypatch.setattr(compression, "CHUNK_BYTES", rng.choice((100, 3000, 1 << 20)))
        quick, plain = both_ways(saved(random_dump(rng)))
        assert quick == plain, seed


@pytest.mark.parametrize("around", ["<!--{}-->", "<x><![CDATA[{}]]></x>", "<?pi {}?>"])
def test_what_only_looks_like_a_revision(read, around):
    [history] = read(dump(page(1, revision(11), around.format(revision(12)), revision(13))))
    assert [revision.id for revision in history.revisions] == [11, 13]


def test_real_dumps(shared, both_ways):
    paths = [*(shared / "corpus/format").iterdir(), *(shared / "corpus/wikis").glob("[ae]*")]
    for path in [*paths, *(shared / "cases").glob("*.xml")]:
        quick, plain = both_ways(path)
        assert quick == plain, path.name
