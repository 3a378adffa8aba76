"""Recognise a revert by the hash of its text."""

from collections.abc import Sequence

from graphmodel.history.pages import Revision

REVERT_RADIUS = 30
"""The most revisions that one revert undoes. Older text is still found, word by word."""


def count_reverted(revisions: Sequence[Revision], readable: Sequence[bool]) -> list[int]:
    """For each revision, how many just before it are undone by its restoring an earlier text."""
    counts, latest, previous = [], dict[int, int](), None
    for position, revision in enumerate(revisions):
        undone = 0
        if readable[position]:
            # Blanking a page again does not revert those who had restored it.
            if revision.digest != previous and revision.size > 0:
                undone = position - 1 - latest.get(revision.digest, position - 1)
            latest[revision.digest], previous = position, revision.digest
        counts.append(undone if undone <= REVERT_RADIUS else 0)
    return counts
