"""The properties of a page that the expert finder searches."""

from collections.abc import Sequence
from typing import Any

from graphmodel.choices import Level
from graphmodel.history.site import Site
from graphmodel.ledgers.analysis import Analysis
from graphmodel.ledgers.credits import Credits
from graphmodel.search.sections import SectionAuthors
from graphmodel.search.terms import terms_of_each, title_terms
from graphmodel.text.structure import parts_of
from graphmodel.text.words import split


def search_columns(
    analyses: Sequence[Analysis], redirects: Sequence[str | None], site: Site
) -> dict[str, Sequence[Any]]:
    """A redirect is found by its title alone."""
    names = [site.split_title(analysis.history.header.title)[1] for analysis in analyses]
    texts = [a.text if to is None else "" for a, to in zip(analyses, redirects, strict=True)]
    sectioned = map(_in_sections, analyses, terms_of_each(texts, site.language))
    terms, headings, authors = map(list, zip(*sectioned, strict=True))
    return {
        "title_terms": title_terms(names, site.language),
        "text_terms": terms,
        "headings": headings,
        "section_authors": authors,
    }


def _in_sections(analysis: Analysis, terms: str) -> tuple[str, list[str] | None, bytes | None]:
    """Most pages have no heading, and `AUTHORED` says all that there is to say of those."""
    text = analysis.text
    sections = parts_of(split(text), Level.SECTION) if terms and "\n=" in f"\n{text}" else []
    if not any(section.heading for section in sections):
        return terms, None, None
    each, ledger = terms.split(), analysis.ledger
    lines = "\n".join(" ".join(each[section.words]) for section in sections)
    credits = Credits.from_bytes(analysis.chunks[-1].credits)
    origins = credits.tracked.version(len(credits.tracked.splices) - 1)
    sizes = [section.words.stop - section.words.start for section in sections]
    authors = SectionAuthors.of(sizes, ledger.revisions["author"][origins])
    return lines, [section.heading or "" for section in sections], authors.to_bytes()
