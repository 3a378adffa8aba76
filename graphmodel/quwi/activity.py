"""What each edit contributed, and what it did to earlier contributions. No scores yet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphmodel.arrays import Bools, Floats, Ints, Records, joined_ranges, offsets_of, owners_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.edits import Edits
from graphmodel.ledgers.ledger import Ledger
from graphmodel.mapping import concatenated_columns

EDIT = np.dtype(
    [
        ("page", np.int64),
        ("revision", np.int64),  # the id of its last revision, which names the edit
        ("time", np.int64),
        ("person", np.int64),
        ("position", np.int32),  # of that revision on its page
        ("debut", np.int32),  # her first edit of this page, which stands for her there
        ("counted", np.bool_),  # whether it judges
    ]
)
CONTRIBUTION = np.dtype(
    [
        ("edit", np.int32),
        # Later than `edit` only if she took back all that she wrote, and someone restored it.
        ("birth", np.int32),
        ("size", np.int32),  # in characters, at birth
        ("deletion", np.bool_),
    ]
)
MARK = np.dtype([("contribution", np.int32), ("edit", np.int32), ("size", np.int32)])
TABLES = (EDIT, CONTRIBUTION, MARK)


@dataclass(frozen=True, slots=True)
class Activity:
    edits: Records
    """`EDIT` rows, numbered as `Edits` numbers them."""
    contributions: Records
    """`CONTRIBUTION` rows, in order of birth."""
    marks: Records
    """A `MARK` wherever an edit made, resized or attended to a contribution, with the size that
    it left; by contribution, then by edit. Any other edit left it as the last mark did."""

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        tables, counts = concatenated_columns((part.tables() for part in parts), TABLES)
        return cls(*tables).renumber(counts)

    def tables(self) -> list[Records]:
        return [self.edits, self.contributions, self.marks]

    def copy(self) -> Self:
        # As bytes, which are far quicker to copy than rows are.
        return type(self)(*(t.view(np.uint8).copy().view(t.dtype) for t in self.tables()))

    def renumber(self, counts: Ints, sign: int = 1) -> Self:
        """In place: from parts that each count from 0 to one whole, or back if `sign` is -1.

        `counts` has each table's rows in each part.
        """
        edits, contributions = (sign * offsets_of(n)[:-1].astype(np.int32) for n in counts[:2])
        return self._add(edits, contributions, counts)

    def part(self, rows: Sequence[slice]) -> Self:
        """Some whole pages, given their rows in each table."""
        part = type(self)(*(table[some] for table, some in zip(self.tables(), rows, strict=True)))
        return part.copy()._add(-rows[0].start, -rows[1].start, np.ones(len(rows), np.intp))

    def _add(self, edits: Ints, contributions: Ints, counts: Ints) -> Self:
        self.edits["debut"] += np.repeat(edits, counts[0])
        for field in ("edit", "birth"):
            self.contributions[field] += np.repeat(edits, counts[1])
        self.marks["edit"] += np.repeat(edits, counts[2])
        self.marks["contribution"] += np.repeat(contributions, counts[2])
        return self

    def page_bounds(self) -> Ints:
        """For each table, each page's first row and the number of rows."""
        edits = self.page_offsets()
        contributions = np.searchsorted(self.contributions["birth"], edits)
        return np.array([edits, contributions, self.mark_offsets()[contributions]])

    def page_offsets(self) -> Ints:
        """The first edit of each page, and the number of edits."""
        return np.append(np.flatnonzero(_opens(self.edits["page"])), len(self.edits))

    def page_ids(self) -> Ints:
        ids: Ints = self.edits["page"][self.page_offsets()[:-1]]
        return ids

    def contribution_ids(self) -> Ints:
        """The revision that names each one's edit, negated for a deletion."""
        revisions = self.edits["revision"][self.contributions["edit"]]
        ids: Ints = np.where(self.contributions["deletion"], -revisions, revisions)
        return ids

    def mark_offsets(self) -> Ints:
        """The first mark of each contribution, and the number of marks."""
        return np.append(np.flatnonzero(_opens(self.marks["contribution"])), len(self.marks))

    def chronology(self) -> Ints:
        """The edits of all pages as one stream."""
        return np.lexsort((self.edits["revision"], self.edits["time"]))

    def until(self, edit: int) -> Bools:
        """Which edits had happened once this one had."""
        return self.until_moment(self.edits[edit])

    def until_moment(self, edit: Records) -> Bools:
        """The same for an `EDIT` row, which may be another page's."""
        times, revisions = self.edits["time"], self.edits["revision"]
        tied = (times == edit["time"]) & (revisions <= edit["revision"])
        happened: Bools = (times < edit["time"]) | tied
        return happened

    def values(self) -> Floats:
        """The judgment j at each mark. Copies can make a contribution grow, but not above 1."""
        written = self.contributions["size"][self.marks["contribution"]]
        values: Floats = np.minimum(self.marks["size"] / written, 1.0)
        return values

    def resized(self) -> Bools:
        """Which marks changed the size, as a birth does."""
        return _opens(self.marks["size"]) | _opens(self.marks["contribution"])

    def without_attention(self) -> Self:
        """Only the marks that resize: far fewer, and enough for values and word scores."""
        return replace(self, marks=self.marks[self.resized()])

    def sizes(self, happened: Bools) -> Ints:
        """Each contribution's size after the edits that `happened`; 0 before its birth."""
        offsets = self.mark_offsets()
        passed = np.diff(offsets_of(happened[self.marks["edit"]])[offsets])
        return np.where(passed > 0, self.marks["size"][offsets[:-1] + passed - 1], 0)


def activity_of(ledger: Ledger, edits: Edits, counted: Bools) -> Activity:
    subjects, when, sizes = _size_histories(ledger, edits)
    firsts = np.flatnonzero(_opens(subjects))
    order = np.argsort(when[firsts], kind="stable")
    counts = np.diff(firsts, append=len(subjects))[order]
    firsts = firsts[order]
    rows = joined_ranges(firsts, counts)
    made, deletion = np.divmod(subjects[firsts], 2)
    return Activity(
        _edit_rows(ledger, edits, counted),
        records(CONTRIBUTION, made, when[firsts], sizes[firsts], deletion),
        records(MARK, owners_of(offsets_of(counts)), when[rows], sizes[rows]),
    )


def records(dtype: np.dtype[np.void], *columns: Ints | Floats | Bools) -> Records:
    rows = np.empty(len(columns[0]), dtype)
    for name, column in zip(dtype.names or (), columns, strict=True):
        rows[name] = column
    return rows


def _edit_rows(ledger: Ledger, edits: Edits, counted: Bools) -> Records:
    last = ledger.revisions[edits.last]
    starts = ledger.page_offsets()
    positions = edits.last - starts[np.searchsorted(starts, edits.last, "right") - 1]
    order = np.lexsort((edits.people, edits.page_ends))
    people = edits.people[order]
    opens = _opens(people) | _opens(edits.page_ends[order]) | (people == NOBODY)
    debuts = np.empty(len(edits), np.int64)
    debuts[order] = order[opens][np.cumsum(opens) - 1]
    return records(
        EDIT, last["page"], last["id"], last["time"], edits.people, positions, debuts, counted
    )


def _size_histories(ledger: Ledger, edits: Edits) -> tuple[Ints, Ints, Ints]:
    """Each subject's size after each edit that touched it, from its birth on."""
    subjects, when, changes = _changes(ledger, edits)
    keys = subjects << 32 | when
    order = np.argsort(keys)
    keys, totals = keys[order], offsets_of(changes[order])
    bounds = np.append(np.flatnonzero(_opens(keys)), len(keys))
    subjects, when = keys[bounds[:-1]] >> 32, keys[bounds[:-1]] & 0xFFFFFFFF
    opens = _opens(subjects)
    first = np.flatnonzero(opens)[np.cumsum(opens) - 1]
    sizes = totals[bounds[1:]] - totals[bounds[first]]
    present = offsets_of(sizes > 0)
    born = present[1:] > present[first]
    return subjects[born], when[born], sizes[born]


def _changes(ledger: Ledger, edits: Edits) -> tuple[Ints, Ints, Ints]:
    """Subject, edit and change of size. Edit e's words are subject 2e, and its deletion 2e + 1."""
    words = edits.recount(ledger.words)
    runs, signs = words.events()
    when, changes = words.toggles, signs * ledger.characters[runs]
    goes = np.flatnonzero(signs < 0)
    returns = np.flatnonzero((signs > 0) & ~_opens(runs))
    attentive = edits.of_position[owners_of(ledger.attention_offsets)]
    kinds = (
        (2 * words.origins[runs], when, changes),
        (2 * when[goes] + 1, when[goes], -changes[goes]),
        (2 * when[returns - 1] + 1, when[returns], -changes[returns]),
        (2 * edits.of_position[ledger.attention], attentive, np.zeros_like(attentive)),
    )
    subjects, when, changes = (np.concatenate(column) for column in zip(*kinds, strict=True))
    return subjects, when, changes


def _opens(values: Ints) -> Bools:
    """Where a value differs from the one before."""
    opens = np.ones(len(values), np.bool_)
    opens[1:] = values[1:] != values[:-1]
    return opens
