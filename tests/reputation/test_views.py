import numpy as np
import pytest

from graphmodel.ledgers.ledger import REVISION
from graphmodel.reputation.views import VIEWS, merge_views, views_by_revision, without_overlap
from graphmodel.times import DAY, HOUR


def views(*rows):
    return np.array(list(rows), VIEWS)


def revisions(pages, times):
    rows = np.zeros(len(pages), REVISION)
    rows["page"], rows["time"] = pages, times
    return rows


def test_a_period_given_again_is_replaced_and_stays_with_its_page():
    merged = merge_views(views((1, 0, DAY, 5)), views((2, 0, DAY, 7), (2, 0, HOUR, 1)))
    assert merged.tolist() == [(2, 0, HOUR, 1), (1, 0, DAY, 7)]


def test_hours_days_and_months_of_one_title_count_once():
    rows = views(
        (1, 0, 31 * DAY, 100),
        (1, 0, DAY, 10),
        (1, HOUR, 2 * HOUR, 4),
        (1, DAY, 2 * DAY, 1),
        (1, DAY, DAY + HOUR, 3),
        (1, 0, DAY, 9),
    )
    counts = without_overlap(rows, np.array([0, 0, 0, 0, 0, 1]))["count"]
    assert counts.tolist() == [87, 6, 4, 0, 3, 9]


@pytest.mark.parametrize("seed", range(10))
def test_views_go_to_whichever_revision_was_current_each_second(seed):
    random = np.random.default_rng(seed)
    pages = np.repeat([3, 7, 2**40], 5)
    times = np.sort(random.integers(10, 50, (3, 5))).ravel()
    starts = random.integers(0, 60, 40)
    rows = views(
        *((random.choice([3, 5, 7, 2**40]), s, s + random.integers(1, 20), 6) for s in starts)
    )

    expected = np.zeros(len(pages))
    for page, start, end, count in rows.tolist():
        shown = {
            second: np.flatnonzero((pages == page) & (times <= second))
            for second in range(start, end)
        }
        existed = {second: earlier[-1] for second, earlier in shown.items() if len(earlier)}
        for second, current in existed.items():
            expected[current] += (20 <= second < 55) * count / len(existed)

    assert views_by_revision(revisions(pages, times), rows, 20, 55) == pytest.approx(expected)
