"""Plays the script: every step of every story, in order of time, as a wiki would save it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from graphmodel.history.site import Site
from loaders.demo import editing
from loaders.demo.episodes import episodes
from loaders.demo.export import ExportPage, ExportRevision
from loaders.demo.story import Cast, Step, Story, day_of

SITE = Site(
    name="Sallowmere Wiki",
    database="sallowmere",
    url="https://sallowmere.example/wiki/Main_Page",
    language="en",
    namespaces={
        0: "", 1: "Talk", 2: "User", 3: "User talk", 4: "Project", 5: "Project talk",
        10: "Template", 11: "Template talk", 14: "Category", 15: "Category talk",
    },
)  # fmt: skip

_MINOR_VERBS = ("polishes", "links", "tidies", "reverts", "renames")


@dataclass
class _Page:
    title: str
    random: Random
    id: int = 0
    revisions: list[ExportRevision] = field(default_factory=list)
    text: str = ""
    previous_text: str = ""


def play(stories: Iterable[Story], cast: Cast) -> list[ExportPage]:
    """The wiki's pages, in the order of their making."""
    timeline = []
    for story in stories:
        # A seed for each page keeps a change to one story from changing the others.
        page = _Page(story.title, Random(story.title))
        timeline += [(step, page) for step in (*story.steps, *episodes(story, cast, page.random))]
    wiki = _Wiki(cast)
    for step, page in sorted(timeline, key=lambda event: event[0].timestamp):
        wiki.perform(step, page)
    return [ExportPage(page.title, page.id, page.revisions) for page in wiki.pages]


class _Wiki:
    def __init__(self, cast: Cast) -> None:
        self.pages: list[_Page] = []
        self._cast = cast
        self._revision_ids = count(1)

    def perform(self, step: Step, page: _Page) -> None:
        match step.verb:
            case "renames":  # to the argument, leaving a redirect
                redirect, page.title = _Page(page.title, page.random), step.argument
                moved = f"{step.who} moved page [[{redirect.title}]] to [[{page.title}]]"
                step = replace(step, summary=f"{moved}: {step.summary}")
                self._save(step, page, page.text)
                self._save(step, redirect, f"#REDIRECT [[{page.title}]]")
            case "hides":  # the revision that has just been reverted
                page.revisions[-2] = page.revisions[-2]._replace(text=None)
            case "reverts":  # the last revision
                reverted = f"Reverted edits by {page.revisions[-1].contributor.name}"
                self._save(
                    replace(step, summary=step.summary or reverted), page, page.previous_text
                )
            case verb:
                if verb in _SCRIPTED:
                    text = _SCRIPTED[verb](page.text, step)
                else:
                    text = _improvised(page, step, self._cast)
                if text != page.text:
                    self._save(step, page, text)

    def _save(self, step: Step, page: _Page, text: str) -> None:
        if not page.revisions:
            self.pages.append(page)
            page.id = len(self.pages)
        author, minor = self._cast.contributor(step.who), step.verb in _MINOR_VERBS
        page.revisions.append(
            ExportRevision(
                next(self._revision_ids), step.timestamp, author, text, step.summary, minor
            )
        )
        page.previous_text, page.text = page.text, text


def _moved(text: str, step: Step) -> str:
    paragraph = editing.paragraph(text, step.body)
    return editing.add(editing.cut(text, paragraph), step.argument, paragraph)


_SCRIPTED: dict[str, Callable[[str, Step], str]] = {
    # The body is the whole page.
    "writes": lambda _, step: step.body,
    # The body goes at the end of the section that the argument names.
    "adds": lambda text, step: editing.add(text, step.argument, step.body),
    # The body is `old => new`.
    "replaces": lambda text, step: editing.replace(text, *step.body.split(" => ")),
    # The body is the first words of a paragraph, which goes to the named section or is cut.
    "moves": _moved,
    "cuts": lambda text, step: editing.cut(text, editing.paragraph(text, step.body)),
    # The argument is a template, which goes at the top.
    "tags": lambda text, step: f"{{{{{step.argument}}}}}\n\n{text}",
}


def _improvised(page: _Page, step: Step, cast: Cast) -> str:
    """The verbs of passers-by, who work wherever chance puts them."""
    text, random = page.text, page.random
    match step.verb:
        case "polishes":
            return editing.reword(text, cast.wordings, random)
        case "links":
            unlinked = {
                words: link
                for words, link in cast.links.items()
                if link not in text and page.title.lower() not in link.lower()
            }
            return editing.reword(text, unlinked, random)
        case "remarks":
            paragraph = random.choice(editing.prose(text))
            return editing.replace(text, paragraph, f"{paragraph} {step.body}")
        case "defaces":
            return editing.replace(text, random.choice(editing.prose(text)), step.body)
        case "prunes":
            return text.replace(f" {step.body}", "", 1)
        case "tidies":
            return editing.tidy(text, f"{day_of(step.timestamp):%Y-%m}")
    raise ValueError(f"{page.title}: no such verb as {step.verb}")
