"""Random wikis, as ledgers: cuts, restores, reverts, copies, bots and hidden revisions."""

from random import Random

import numpy as np

from graphmodel.arrays import offsets_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import REVISION, Ledger, Runs
from graphmodel.ledgers.record import WikiRecord
from graphmodel.settings import ScoringSettings

BOT = 1


def generated_wiki(seed, pages=3, revisions=14):
    random = Random(seed)
    ledger = Ledger.join([_page(random, page, revisions) for page in range(1, pages + 1)])
    settings = ScoringSettings(count_bots=seed % 2 == 0, attention=random.choice([0.2, 0.5, 1]))
    return record_of(ledger, settings)


def record_of(ledger, settings):
    edits = edits_of(ledger)
    people = np.setdiff1d(edits.people, [NOBODY])
    counted = (edits.people != BOT) | settings.count_bots
    return WikiRecord(settings, ledger, edits, counted, people, [], people == BOT)


def _page(random, page, longest):
    rows = np.zeros(random.randint(1, longest), REVISION)
    origins, texts, attention = [], [set()], []
    for position in range(len(rows)):
        text = set(texts[-1])
        rows["readable"][position] = readable = random.random() < 0.9
        if readable:
            if random.random() < 0.3:
                text = set(random.choice([*texts, set()]))
            text ^= {run for run in range(len(origins)) if random.random() < 0.1}
            for _ in range(random.choice([0, 1, 1, 3])):
                text.add(len(origins))
                copy = origins and random.random() < 0.15
                origins.append(random.choice(origins) if copy else position)
        kept = text & texts[-1] if readable else ()
        attention.append(sorted({origins[run] for run in kept if random.random() < 0.3}))
        texts.append(text)
    rows["id"], rows["page"] = 1000 * page + np.arange(len(rows)), page
    rows["time"] = sorted(random.randrange(30) for _ in rows)
    rows["author"] = [random.choice([NOBODY, BOT, 2, 3, 3, 4, -5]) for _ in rows]
    toggles = [
        [position for position in range(len(rows)) if run in texts[position] ^ texts[position + 1]]
        for run in range(len(origins))
    ]
    words = Runs(_ints(origins), _ints([1] * len(origins)), *_joined(toggles))
    characters = _ints([random.randint(1, 40) for _ in origins])
    return Ledger(rows, words, characters, words, *_joined(attention))


def _ints(values):
    return np.array(values, np.int32)


def _joined(lists):
    return offsets_of(_ints([len(each) for each in lists])), _ints([x for xs in lists for x in xs])
