"""Join copies and parts of one page's history, whatever their order and overlap."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from graphmodel.history.contributors import HIDDEN, UNKNOWN
from graphmodel.history.pages import History, HistoryBuilder, Revision, TextState, digest_of


def in_order(history: History) -> History:
    """The history sorted by time and id, each revision once."""
    revisions = history.revisions
    distinct = len({revision.id for revision in revisions}) == len(revisions)
    if distinct and all(a[:2] < b[:2] for a, b in pairwise(revisions)):
        return history
    return merge([history])


def merge(
    parts: Sequence[History], *, without: Collection[int] = (), unhide: bool = False
) -> History:
    """One history from several, given in the order in which they arrived.

    What any copy hides stays hidden, unless `unhide` says that the last copy is the wiki's word.
    Revisions whose ids are in `without` are left out.
    """
    chosen: dict[int, tuple[Revision, int, int]] = {}  # with the part and position of its text
    for number, part in enumerate(parts):
        for position, revision in enumerate(part.revisions):
            if revision.id in without:
                continue
            if (known := chosen.get(revision.id)) is None:
                chosen[revision.id] = revision, number, position
                continue
            joined = revision if unhide else reconciled(known[0], revision)
            same_text = joined.digest == known[0].digest
            chosen[revision.id] = (joined, *known[1:]) if same_text else (joined, number, position)
    rows = sorted(chosen.values(), key=lambda row: row[0][:2])

    # Leading blocks of the first part that nothing disturbs are kept as they are.
    first, untouched = parts[0], 0
    for (revision, number, position), stored in zip(rows, first.revisions, strict=False):
        if (number, position, revision.digest) != (0, untouched, stored.digest):
            break
        untouched += 1
    starts = [start for start in first.block_starts()[:-1] if start <= untouched] or [0]
    builder = HistoryBuilder(
        [row[0] for row in rows[: starts[-1]]], first.blocks[: len(starts) - 1]
    )

    rest = rows[starts[-1] :]
    texts = [
        part.texts([position for _, source, position in rest if source == number])
        for number, part in enumerate(parts)
    ]
    for revision, number, _ in rest:
        text = next(texts[number])
        builder.add(revision, text if revision.state is TextState.PRESENT else b"")
    # A move adds a revision, so the part with the newest revision knows the present title.
    newest = max(reversed(parts), key=lambda part: max(r[:2] for r in part.revisions))
    return builder.finish(newest.header)


def reconciled(earlier: Revision, later: Revision) -> Revision:
    """The later copy of a revision, less what the earlier hides and plus what only it has."""
    if earlier == later:
        return later
    if earlier.contributor == HIDDEN or later.contributor == UNKNOWN:
        later = later._replace(contributor=earlier.contributor)
    if earlier.comment_hidden:
        later = later._replace(comment=None, comment_hidden=True)
    if earlier.state is TextState.HIDDEN:
        return later._replace(state=TextState.HIDDEN, size=0, digest=digest_of(b""))
    if (
        later.state is not TextState.HIDDEN
        and later.size == 0
        and earlier.state is TextState.PRESENT
    ):
        return later._replace(state=earlier.state, size=earlier.size, digest=earlier.digest)
    return later
