"""Wikis to forecast: awkward ones, and one with a pattern that can be learnt."""

import random
from functools import cache

from graphmodel.history.pages import History
from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.ledger import Ledger
from graphmodel.settings import ScoringSettings
from loaders.scoring.people import People
from loaders.scoring.record import record_of
from tests.histories import START, history, random_edits, user_id


def record(pages, *, count_bots=True):
    ledger = Ledger.join([analyse(page).ledger for page in pages])
    kinds = {r.contributor.key: r.contributor.kind for page in pages for r in page.revisions}
    people = People({user_id("User 1"): user_id("User 0")}, kinds, {user_id("User 2")})
    kinds.setdefault(user_id("User 0"), "registered")
    return record_of(ledger, people, ScoringSettings(count_bots=count_bots))


def awkward(seed):
    """Pages whose edits of every kind interleave, by people of whom two are one and one a bot."""
    return [
        history(*random_edits(seed * 10 + page, 40), page=page, start=START + page * 100_000)
        for page in (1, 2, 3)
    ]


@cache
def patrolled(pages=4, edits=120) -> list[History]:
    """Members' words stay. Those of visitors without an account are mostly reverted."""
    rng, made = random.Random(0), []

    def sentence():
        return " ".join(f"w{rng.randrange(10**6)}" for _ in range(8)) + ".\n"

    for page in range(1, pages + 1):
        text = sentence() * 2
        told = [("Ada", text)]
        while len(told) < edits:
            member = rng.choice([name for name in ("Ada", "Ben", "Cy") if name != told[-1][0]])
            if rng.random() < 0.6:
                text += sentence()
                told.append((member, text))
                continue
            told.append((f"192.0.2.{rng.randrange(250)}", text + sentence()))
            if rng.random() < 0.9:
                told.append((member, text))
            text = told[-1][1]
        told.append((f"198.51.100.{page}", text + sentence()))
        made.append(history(*told, title=f"Fen {page}", page=page, first=page * 1000))
    return made
