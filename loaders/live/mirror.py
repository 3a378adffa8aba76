"""Bring the graph level with a live wiki, wholly or from where it was left."""

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, NotFoundError
from loaders.dumps.observing import Observer, observed
from loaders.live.bookmark import Bookmark, advance, read_bookmark, save_scope
from loaders.live.comparing import Difference, all_stored_pages, compare, stored_among
from loaders.live.events import Events, read_events
from loaders.live.people import accounts_named, update_people
from loaders.live.revisions import fetch_pages
from loaders.live.scope import Scope, widened
from loaders.live.survey import Survey
from loaders.live.wiki import LiveWiki
from loaders.pipeline.load import count_incomplete
from loaders.pipeline.loader import Loader, loading
from loaders.pipeline.reconciling import Authority
from loaders.pipeline.summary import Summary
from loaders.scoring.scoring import score_if_stale
from loaders.writing.writer import writing

OVERLAP_SECONDS = 60
"""A change is dated before it is committed, so each look begins a little before the last."""

THE_WIKIS_WORD = Authority(unhide=True, current=True)


class Mirror:
    """It holds the right to write only while it has something to write."""

    def __init__(self, graph: Graph, wiki: LiveWiki) -> None:
        self.graph, self.wiki = graph, wiki
        self._api = str(wiki.client.api)
        self._log_ids: set[int] = set()
        self._bots = wiki.bots()

    def include(self, asked: Scope, phrase_length: int | None = None) -> None:
        """Add to what is kept current. A graph that holds another wiki is refused."""
        with loading(self.graph, phrase_length) as loader:
            try:
                loader.adopt(self.wiki.site)
            except InputError as error:
                raise InputError(f"{self._api}: {error}") from error
            bookmark = read_bookmark(self.graph)
            known = bookmark.scope if bookmark else None
            scope = widened(self.wiki, known, asked)
            save_scope(loader.writer, self._api, scope, start_over=scope != known)

    def bookmark(self) -> Bookmark:
        if bookmark := read_bookmark(self.graph):
            return bookmark
        raise NotFoundError("The graph was emptied or replaced. Run `phrasegraph sync` again.")

    def update(self, observer: Observer) -> Summary:
        """Everything that one command does."""
        observer.stage("Listing revisions")
        summary = self.recheck(observer)
        observer.stage("Scoring")
        self.score()
        return summary

    def recheck(self, observer: Observer | None = None) -> Summary:
        """Compare every revision in scope. Nothing else shows what the wiki has suppressed."""
        time, survey = self.wiki.now(), Survey(self.wiki)
        scope, self._bots = self.bookmark().scope.resolved(self.wiki), self.wiki.bots()
        if scope.whole_wiki:
            survey.list_wiki()
            # A page is deleted only on the wiki's word about that very page.
            unlisted = all_stored_pages(self.graph) - survey.whole
            existing = self.wiki.headers(unlisted)
            survey.whole |= unlisted - existing.keys()
            survey.list_pages(existing)
        else:
            survey.list_pages(scope.page_ids)
        with loading(self.graph) as loader:
            loader.adopt(self.wiki.site, current=True)
            if difference := compare(self.graph, survey):
                loader.writer.mark(complete=False)
            self._apply(loader, scope, difference, observer)
            loader.writer.mark(complete=True)
            update_people(loader.writer, survey.names, self._bots, time)
            loader.summary.incomplete_histories = count_incomplete(loader.writer)
        advance(self.graph, time, rechecked=True)
        changed = difference.wanted.keys() | difference.absent.keys()
        loader.summary.pages_unchanged = len(survey.pages.keys() - changed)
        return loader.summary

    def catch_up(self) -> Summary:
        """Apply the edits and logged events since the last look."""
        bookmark = self.bookmark()
        if bookmark.synced_at is None:
            return self.recheck()
        time, since = self.wiki.now(), bookmark.synced_at - OVERLAP_SECONDS
        events = read_events(self.wiki, since, self._log_ids)
        scope = bookmark.scope
        if scope.titles & events.titles:
            scope = scope.resolved(self.wiki)
        survey = self._survey_since(since, scope, events)
        survey.list_pages(scope.page_ids - bookmark.scope.page_ids)
        renamed = self.wiki.user_names(accounts_named(self.graph, events.former_names))
        bots = self.wiki.bots() if events.rights_changed else self._bots

        summary = Summary()
        changed = renamed or bots != self._bots or compare(self.graph, survey)
        if changed:
            with loading(self.graph) as loader:
                # Another command may have written while this one waited.
                self._apply(loader, scope, compare(self.graph, survey))
                update_people(loader.writer, survey.names | renamed, bots, time)
            summary = loader.summary
        # Any write empties the web server's cache.
        if changed or time >= bookmark.synced_at + OVERLAP_SECONDS:
            advance(self.graph, time, rechecked=False)
        self._log_ids, self._bots = events.log_ids, bots
        return summary

    def score(self) -> None:
        with writing(self.graph) as writer:
            score_if_stale(writer)

    def _survey_since(self, since: int, scope: Scope, events: Events) -> Survey:
        survey = Survey(self.wiki)
        survey.list_wiki(since, only=scope)
        # An old log entry has no page id, and a title may have passed to another page.
        logged = events.page_ids | stored_among(self.graph, titles=events.titles)
        if scope.whole_wiki:
            logged |= self.wiki.page_ids(events.titles)
        new = survey.pages.keys() - stored_among(self.graph, ids=survey.pages)
        survey.list_pages(page for page in logged | new if page in scope)
        return survey

    def _apply(
        self, loader: Loader, scope: Scope, difference: Difference, observer: Observer | None = None
    ) -> None:
        known = self.bookmark().scope
        if known | scope != known:
            save_scope(loader.writer, self._api, known | scope)
        batches = fetch_pages(self.wiki, difference.wanted)
        # Adding comes first: a revision that has moved keeps its node.
        loader.add(observed(batches, observer) if observer else batches, THE_WIKIS_WORD)
        for page, revisions in difference.absent.items():
            loader.remove_revisions({page: revisions})
