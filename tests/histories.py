"""Small histories, written out or generated."""

import random

from graphmodel.history.contributors import HIDDEN, contributor
from graphmodel.history.pages import Header, HistoryBuilder, Revision, TextState, digest_of

A = "Tall reeds shelter the nests of bitterns along the eastern shore."
B = "Eels leave the dykes each autumn and swim towards distant spawning grounds."
C = "Peat cutters once stacked their turves to dry beside the long causeway."
D = "Windmills drained the lower meadows until steam pumps replaced them."
DAY = 86_400
START = 1_700_000_000


def user_id(name):
    return digest_of(name.encode()) % 10**6 + 1


def history(*edits, title="Fen", page=1, first=None, namespace=0, redirect=None, start=START):
    """A page from (author, text) pairs, a day apart, with ids from `first` (page * 100 + 1).

    None stands for a hidden author or text. A name that starts with a digit is an address.
    """
    builder, first = HistoryBuilder(), first or page * 100 + 1
    for number, (name, text) in enumerate(edits):
        data = (text or "").encode()
        revision = Revision(
            timestamp=start + number * DAY,
            id=first + number,
            parent_id=first + number - 1 if number else None,
            contributor=contributor(name, 0 if name[0].isdigit() else user_id(name))
            if name
            else HIDDEN,
            comment=None,
            comment_hidden=False,
            minor=False,
            state=TextState.HIDDEN if text is None else TextState.PRESENT,
            size=len(data),
            digest=digest_of(data),
        )
        builder.add(revision, data)
    return builder.finish(Header(page, title, namespace, redirect))


def part(whole, positions):
    """Some of a history's revisions, in the order given."""
    builder = HistoryBuilder()
    for position, text in zip(positions, whole.texts(positions), strict=True):
        builder.add(whole.revisions[position], text)
    return builder.finish(whole.header)


_PIECES = [*"abcdefg", "Reed", "REED", "éa", "e\u0301", "\u0301", "漢", "字", "ก\u0e49", "𝒜", "42"]
_SEPARATORS = [" "] * 8 + ["", "", ". ", ", ", "\n", "\n\n", "[[", "]]", "—", "😀"]


def random_edits(seed, count, authors=6, separators=_SEPARATORS):
    """Edits of every kind to a text of awkward characters and few distinct words."""
    rng = random.Random(seed)
    edits, texts, text = [], [""], ""

    def fresh(most):
        pieces = (rng.choice(_PIECES) + rng.choice(separators) for _ in range(rng.randint(1, most)))
        return "".join(pieces)

    for _ in range(count):
        start = rng.randint(0, len(text))
        stop = min(start + rng.choice((0, 1, 5, 40, 200)), len(text))
        rest, old = text[:start] + text[stop:], rng.choice(texts)
        at = rng.randint(0, len(rest))
        text = rng.choices(
            [
                text[:start] + fresh(rng.choice((2, 10, 120))) + text[stop:],
                rest,
                rest[:at] + text[start:stop] + rest[at:],
                text[:at] + old[start : start + 150] + text[at:],
                fresh(3) + text + fresh(3),
                rng.choice(texts[-4:]),
                old,
                rng.choice(("", fresh(4))),
            ],
            [10, 4, 3, 3, 2, 3, 1, 0.5],
        )[0]
        texts.append(text)
        name = None if rng.random() < 0.03 else f"User {rng.randrange(authors)}"
        edits.append((name, None if rng.random() < 0.03 else text))
    return edits
