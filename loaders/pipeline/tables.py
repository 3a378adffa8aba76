"""Analysed pages as tables of the schema, in an order in which they can be written.

The arithmetic is done on one ledger of all the pages, since most pages are tiny.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from graphmodel.arrays import Ints, joined_ranges, offsets_of, owners_of, split_lists
from graphmodel.history.continuity import absent_parents, latest_readable, uncertain
from graphmodel.history.contributors import HIDDEN, NOBODY
from graphmodel.history.pages import Revision, TextState
from graphmodel.history.site import Site
from graphmodel.ledgers.analysis import Analysis
from graphmodel.ledgers.edits import Edits, edits_of
from graphmodel.ledgers.ledger import Ledger
from graphmodel.schema import pages as schema
from graphmodel.schema.declaration import Relationship, Table
from graphmodel.search.terms import terms_of_each
from graphmodel.text.links import categories_in, redirect_target
from loaders.pipeline.drafts import Draft
from loaders.pipeline.search import search_columns


def page_tables(drafts: Sequence[Draft], site: Site) -> list[Table]:
    if not drafts:
        return []
    analyses = [draft.analysis for draft in drafts]
    ledger = Ledger.join([analysis.ledger for analysis in analyses])
    edits, offsets = edits_of(ledger), ledger.page_offsets()
    positions = np.arange(offsets[-1]) - offsets[owners_of(offsets)]
    new = np.flatnonzero(positions >= np.repeat([d.start for d in drafts], np.diff(offsets)))
    return [
        _authors(drafts),
        _pages(analyses, site, ledger, edits),
        _revisions(drafts, ledger, new, positions),
        _phrases(drafts, ledger, edits, positions),
        *_stored_forms(analyses),
        *_chains(ledger, new, positions),
        *_categories(analyses, site),
        _authorship(ledger),
    ]


def _authors(drafts: Sequence[Draft]) -> Table:
    people = {r.contributor for d in drafts for r in d.analysis.history.revisions[d.start :]}
    rows = {key: (key, name, kind.value) for key, name, kind in people if key != NOBODY}
    return Table.of_rows(schema.AUTHOR, "key name kind", sorted(rows.values()))


def _pages(analyses: Sequence[Analysis], site: Site, ledger: Ledger, edits: Edits) -> Table:
    offsets, histories = ledger.page_offsets(), [analysis.history for analysis in analyses]
    revisions, last = ledger.revisions, offsets[1:] - 1
    redirects = [_redirect(analysis, site) for analysis in analyses]
    return Table(
        schema.PAGE,
        {
            "id": [history.header.id for history in histories],
            "title": [history.header.title for history in histories],
            "namespace": [history.header.namespace for history in histories],
            "model": [history.header.model for history in histories],
            "redirect": redirects,
            "revision_count": np.diff(offsets).tolist(),
            "edit_count": np.diff(np.searchsorted(edits.last, offsets)).tolist(),
            "readable_revision": [
                latest_readable(a.history.revisions, a.unreadable) for a in analyses
            ],
            "words": revisions["words"][last].tolist(),
            "created": revisions["time"][offsets[:-1]].tolist(),
            "updated": revisions["time"][last].tolist(),
            "history_complete": [not any(absent_parents(h.revisions)) for h in histories],
            "version": [history.version() for history in histories],
            **search_columns(analyses, redirects, site),
        },
    )


def _redirect(analysis: Analysis, site: Site) -> str | None:
    header = analysis.history.header
    if header.redirect or header.model != "wikitext":
        return header.redirect
    return redirect_target(analysis.text, site, declared=header.redirect is not None)


def _revisions(drafts: Sequence[Draft], ledger: Ledger, new: Ints, positions: Ints) -> Table:
    revisions: list[Revision] = []
    reasons: list[str | None] = []
    doubts: list[bool] = []
    for draft in drafts:
        history, unreadable = draft.analysis.history.revisions, draft.analysis.unreadable
        revisions += history[draft.start :]
        reasons += unreadable[draft.start :]
        doubts += uncertain(history, [reason is None for reason in unreadable])[draft.start :]

    words, rows = ledger.words, ledger.revisions[new]
    runs, signs = words.events()
    born = np.arange(len(runs)) == words.offsets[runs]
    counts = {
        "words": rows["words"],
        "words_moved": rows["moved"],
        **{
            name: np.bincount(words.toggles, words.sizes[runs] * which, len(positions))[new]
            for name, which in (
                ("words_added", born),
                ("words_removed", signs < 0),
                ("words_restored", (signs > 0) & ~born),
            )
        },
    }
    return Table(
        schema.REVISION,
        {
            "id": rows["id"].tolist(),
            "page": rows["page"].tolist(),
            "author": [key or None for key in rows["author"].tolist()],
            "position": positions[new].tolist(),
            "timestamp": rows["time"].tolist(),
            "parent_id": [revision.parent_id for revision in revisions],
            "comment": [revision.comment for revision in revisions],
            "minor": [revision.minor or None for revision in revisions],
            "hidden": [_hidden_parts(revision) for revision in revisions],
            "unreadable": reasons,
            "uncertain": [doubt or None for doubt in doubts],
            "bytes": rows["bytes"].tolist(),
            "digest": [revision.digest for revision in revisions],
            **{
                name: np.where(rows["readable"], column.astype(np.int64), None).tolist()  # type: ignore[call-overload]
                for name, column in counts.items()
            },
        },
    )


def _hidden_parts(revision: Revision) -> list[str] | None:
    hidden = (
        revision.state is TextState.HIDDEN,
        revision.contributor == HIDDEN,
        revision.comment_hidden,
    )
    return list(compress(("text", "author", "comment"), hidden)) if any(hidden) else None


def _phrases(drafts: Sequence[Draft], ledger: Ledger, edits: Edits, positions: Ints) -> Table:
    runs, ids = ledger.phrases, ledger.revisions["id"]
    chosen = np.flatnonzero(np.concatenate([draft.phrases for draft in drafts]))
    firsts = offsets_of(np.array([len(draft.phrases) for draft in drafts]))
    before = offsets_of(runs.sizes)
    counts, alive = np.diff(runs.offsets)[chosen], runs.alive[chosen]
    spans = positions[runs.toggles[joined_ranges(runs.offsets[chosen], counts)]]
    removers = np.where(alive, 0, ids[runs.toggles[runs.offsets[chosen + 1] - 1]])
    texts = (d.analysis.phrase_texts(np.flatnonzero(d.phrases)) for d in drafts)
    return Table(
        schema.PHRASE,
        {
            "origin": ids[runs.origins[chosen]].tolist(),
            "remover": [remover or None for remover in removers.tolist()],
            "offset": (before[:-1] - before[firsts[owners_of(firsts)]])[chosen].tolist(),
            "text": [text for page in texts for text in page],
            "size": runs.sizes[chosen].tolist(),
            "alive": alive.tolist(),
            "lifetime": edits.lifetimes(edits.recount(runs))[chosen].tolist(),
            "spans": split_lists(spans, offsets_of(counts)),
        },
    )


def _stored_forms(analyses: Sequence[Analysis]) -> Iterator[Table]:
    chunks, ledgers, checkpoints = [], [], []
    for analysis in analyses:
        history = analysis.history
        page, starts = history.header.id, history.block_starts()
        chunks += [
            (page, starts[c.block], *history.blocks[c.block], c.credits, c.new_phrases)
            for c in analysis.chunks
        ]
        ledgers.append((page, analysis.ledger.to_bytes()))
        if analysis.checkpoint:
            checkpoints.append((page, analysis.checkpoint))
    yield Table.of_rows(schema.CHUNK, "page start revisions texts credits new_phrases", chunks)
    yield Table.of_rows(schema.LEDGER, "page data", ledgers)
    yield Table.of_rows(schema.CHECKPOINT, "page data", checkpoints)


def _chains(ledger: Ledger, new: Ints, positions: Ints) -> Iterator[Table]:
    def table(relationship: Relationship, starts: Ints, ends: Ints) -> Table:
        return Table(relationship, {"start": starts.tolist(), "end": ends.tolist()})

    ids, last = ledger.revisions["id"], ledger.page_offsets()[1:] - 1
    following, undone = new[positions[new] > 0], ledger.revisions["reverts"][new]
    yield table(schema.CURRENT, ledger.revisions["page"][last], ids[last])
    yield table(schema.FOLLOWS, ids[following], ids[following - 1])
    yield table(
        schema.REVERTED, np.repeat(ids[new], undone), ids[joined_ranges(new - undone, undone)]
    )


def _categories(analyses: Sequence[Analysis], site: Site) -> Iterator[Table]:
    rows = [
        (analysis.history.header.id, name)
        for analysis in analyses
        if analysis.history.header.model == "wikitext"
        for name in categories_in(analysis.text, site)
    ]
    names = sorted({name for _, name in rows})
    yield Table(schema.CATEGORY, {"name": names, "terms": terms_of_each(names, site.language)})
    yield Table.of_rows(schema.PAGE_IN_CATEGORY, "start end", rows)


def _authorship(ledger: Ledger) -> Table:
    words, offsets, revisions = ledger.words, ledger.page_offsets(), ledger.revisions
    live = np.bincount(words.origins, words.sizes * words.alive, len(revisions)).astype(np.int64)
    totals = revisions["words"][offsets[1:] - 1].tolist()
    writers = np.flatnonzero((live > 0) & (revisions["author"] != NOBODY))
    authors, amounts = revisions["author"][writers].tolist(), live[writers].tolist()
    bounds, rows = pairwise(np.searchsorted(writers, offsets).tolist()), []
    pages = ledger.page_ids().tolist()
    for page, total, (start, stop) in zip(pages, totals, bounds, strict=True):
        hers: dict[int, int] = {}
        for author, amount in zip(authors[start:stop], amounts[start:stop], strict=True):
            hers[author] = hers.get(author, 0) + amount
        rows += [(author, page, amount, amount / total) for author, amount in hers.items()]
    return Table.of_rows(schema.AUTHORED, "start end words share", rows)
