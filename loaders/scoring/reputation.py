"""Store authors' quantity and quality, and the quality that they lend to pages."""

from graphmodel.arrays import split_lists, with_nulls
from graphmodel.ledgers.record import WikiRecord
from graphmodel.reputation.authors import Reputations, reputations_of
from graphmodel.reputation.stars import StarScale, stars_of, stars_of_amounts
from graphmodel.schema.declaration import Table
from graphmodel.schema.pages import FORMAT_VERSION
from graphmodel.schema.reputation import PAGE_QUALITY, REPUTATION, SCALES
from loaders.writing.writer import Writer


def score_reputations(writer: Writer, record: WikiRecord) -> None:
    authors, pages, scales = reputation_tables(record, reputations_of(record))
    writer.replace_scores(authors)
    writer.replace_scores(pages)
    writer.write(scales)


def reputation_tables(record: WikiRecord, found: Reputations) -> tuple[Table, Table, Table]:
    """Of authors, of pages and of the wiki."""
    tables, pages = found.tables, found.pages
    page_scale = StarScale.among(pages.starred_scores)
    authors = {
        "key": record.people.tolist(),
        "words": found.words.tolist(),
        "phrases": found.phrases.tolist(),
        "edit_survival_rate": with_nulls(found.rates),
        "quantity_stars": with_nulls(stars_of_amounts(found.words), int),
        "quality_stars": with_nulls(stars_of(found.rates), int),
        "phrase_ages": split_lists(tables.ages, tables.offsets),
        "phrases_died": split_lists(tables.died, tables.offsets),
        "phrases_censored": split_lists(tables.censored, tables.offsets),
        "later_edits": tables.later_edits.tolist(),
    }
    qualities = {
        "id": record.ledger.page_ids().tolist(),
        "quality": with_nulls(pages.scores),
        "quality_coverage": pages.coverage.tolist(),
        "quality_stars": with_nulls(page_scale.stars(pages.starred_scores), int),
    }
    scales = (FORMAT_VERSION, found.k, [*page_scale.thresholds], [*found.word_scale.thresholds])
    return (
        Table(REPUTATION, authors),
        Table(PAGE_QUALITY, qualities),
        Table.of_rows(
            SCALES, "format_version survival_k page_star_scale word_star_scale", [scales]
        ),
    )
