"""Where a history has holes: text that cannot be read, and revisions that are not there."""

from collections.abc import Sequence
from itertools import groupby

from graphmodel.history.pages import Revision, TextState

LOST = "lost"
_LOST_RUN = 3


def unreadable_reasons(revisions: Sequence[Revision]) -> list[str | None]:
    """For each revision, why its text cannot be used; None if it can.

    A wiki does not save an edit that changes nothing. So where three or more empty texts in a row,
    by more than one contributor, stand between real texts, the texts were lost and not blanked.
    """
    reasons = [None if r.state is TextState.PRESENT else r.state.value for r in revisions]
    if all(revision.size for revision in revisions):
        return reasons
    present = [position for position, reason in enumerate(reasons) if reason is None]
    runs = [list(run) for _, run in groupby(present, lambda at: revisions[at].size == 0)]
    for run in runs[1:-1]:
        empty = revisions[run[0]].size == 0
        if empty and len(run) >= _LOST_RUN and len({revisions[at].contributor for at in run}) > 1:
            for position in run:
                reasons[position] = LOST
    return reasons


def latest_readable(revisions: Sequence[Revision], reasons: Sequence[str | None]) -> int | None:
    """The id of the last revision that has no reason to be unreadable."""
    pairs = zip(reversed(revisions), reversed(reasons), strict=True)
    return next((revision.id for revision, reason in pairs if reason is None), None)


def absent_parents(revisions: Sequence[Revision]) -> list[bool]:
    """For each revision, whether it names a parent that the page does not have."""
    known = {None, *(revision.id for revision in revisions)}
    return [revision.parent_id not in known for revision in revisions]


def uncertain(revisions: Sequence[Revision], readable: Sequence[bool]) -> list[bool]:
    """For each revision, whether what it seems to change may be the work of an unseen one."""
    after_unreadable = [False, *(not seen for seen in readable[:-1])]
    pairs = zip(readable, after_unreadable, absent_parents(revisions), strict=True)
    return [seen and (after or orphan) for seen, after, orphan in pairs]
