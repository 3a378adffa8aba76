"""QuWi's scores: why they are what they are, how they spread, and how well they do."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from api.cli.app import (
    AsFormat,
    Format,
    Home,
    Limit,
    Name,
    RevisionId,
    Title,
    app,
    command_group,
    open_graph,
)
from api.cli.output import note, rows_of, show, show_with_facts
from graphmodel.choices import MOST_SNAPSHOTS, SNAPSHOTS, Level
from graphmodel.errors import InputError

quwi = command_group("Explain QuWi's scores, follow an edit's effects, and evaluate the method.")
app.add_typer(quwi, name="quwi")

EditId = Annotated[
    int, typer.Argument(min=1, max=2**63 - 1, metavar="REVISION", help="Any revision of the edit.")
]
_GROUPS = "category:NAME, template:NAME, or list:FILE with a title a line"


@quwi.command()
def page(
    title: Title, limit: Limit = 20, output: AsFormat = Format.TABLE, home: Home = None
) -> None:
    """Show a page's score, and the terms that add up to it."""
    from api.cli.answers.quwi.scores import explain_page

    with open_graph(home) as graph:
        facts, rows = explain_page(graph, title, limit)
    show_with_facts(facts, "terms", rows, output)


@quwi.command()
def author(
    name: Name, limit: Limit = 20, output: AsFormat = Format.TABLE, home: Home = None
) -> None:
    """Show an author's score, and the terms that add up to it."""
    from api.cli.answers.quwi.scores import explain_author

    with open_graph(home) as graph:
        facts, rows = explain_author(graph, name, limit)
    show_with_facts(facts, "terms", rows, output)


@quwi.command()
def reader(
    name: Name, limit: Limit = 20, output: AsFormat = Format.TABLE, home: Home = None
) -> None:
    """Show a reader's score, and the terms that add up to it."""
    from api.cli.answers.quwi.scores import explain_reader

    with open_graph(home) as graph:
        facts, rows = explain_reader(graph, name, limit)
    show_with_facts(facts, "terms", rows, output)


@quwi.command()
def text(
    title: Title,
    revision: RevisionId = None,
    by: Annotated[Level, typer.Option(help="The parts to score.")] = Level.PARAGRAPH,
    words: Annotated[bool, typer.Option("--words", help="Score each word instead.")] = False,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Score the parts of a text, as they stood just after its edit."""
    from api.cli.answers.attribution import open_text
    from api.cli.answers.quwi.subjects import UNSCORED_PAGE, required
    from queries.quwi.edits import scored_words

    with open_graph(home) as graph:
        source = open_text(graph, title, revision)
        scored = required(scored_words(graph, [source.id]).get(source.id), UNSCORED_PAGE)
    if words:
        rows = rows_of(word=source.words.as_written(), score=scored.scores, support=scored.support)
    else:
        rows = [
            {
                by.value: number,
                "begins": part.passage.opening,
                "words": part.passage.word_count,
                "score": part.score,
                "support": part.support,
            }
            for number, part in enumerate(scored.parts(by), 1)
        ]
    show(rows, output, empty="The text has no words.")


@quwi.command()
def contribution(
    revision: EditId,
    deletion: Annotated[
        bool, typer.Option("--deletion", help="What the edit deleted, not what it added.")
    ] = False,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Show who judged a contribution, and how."""
    from api.cli.answers.quwi.judgments import judges_of

    with open_graph(home) as graph:
        facts, rows = judges_of(graph, revision, deletion, limit)
    show_with_facts(facts, "judgments", rows, output)


@quwi.command()
def judged(
    name: Name,
    title: Annotated[
        str | None,
        typer.Option("--page", metavar="TITLE", help="One page, with implied judgments too."),
    ] = None,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Show what a reader cut or restored, or all that she judged on a page."""
    from api.cli.answers.quwi.judgments import judged_by

    with open_graph(home) as graph:
        show(judged_by(graph, name, title, limit), output, empty="She has no such judgment.")


@quwi.command()
def edit(
    revision: EditId, limit: Limit = 10, output: AsFormat = Format.TABLE, home: Home = None
) -> None:
    """Show what an edit changed: contributions, authors and readers, before and after."""
    from api.cli.answers.quwi.propagation import change_rows

    with open_graph(home) as graph:
        show(change_rows(graph, revision, limit), output)


@quwi.command()
def snapshots(
    title: Annotated[str | None, typer.Option("--page", metavar="TITLE", help="A page's.")] = None,
    name: Annotated[str | None, typer.Option("--author", metavar="NAME", help="Hers.")] = None,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_SNAPSHOTS, metavar="N", help="For a page or an author.")
    ] = SNAPSHOTS,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Show scores over time: the wiki's, a page's or an author's."""
    from api.cli.answers.quwi import snapshots as over_time

    if title and name:
        raise InputError("Give --page or --author, not both.")
    if count != SNAPSHOTS and not (title or name):
        raise InputError(
            f"The wiki has {SNAPSHOTS} snapshots. Give --count with --page or --author."
        )
    with open_graph(home) as graph:
        if title:
            rows = over_time.of_page(graph, title, count)
        else:
            rows = over_time.of_person(graph, name, count) if name else over_time.of_wiki(graph)
    show(rows, output, empty="No content page was edited.")


@quwi.command()
def evaluate(
    good: Annotated[
        str | None, typer.Option(metavar="GROUP", help=f"Pages held to be good: {_GROUPS}.")
    ] = None,
    bad: Annotated[str | None, typer.Option(metavar="GROUP", help="Pages held to be bad.")] = None,
    plot: Annotated[
        Path, typer.Option(metavar="FILE", help="Where to draw it: .png, .svg or .pdf.")
    ] = Path("quwi.png"),
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Repeat the paper's evaluation on this wiki, and plot it."""
    from api.cli.answers.quwi.evaluation import report_on
    from api.cli.answers.quwi.snapshots import dated
    from api.plots.files import check_plot_file
    from api.plots.quwi import plot_evaluation
    from queries.quwi.snapshots import wiki_rows

    check_plot_file(plot)
    with open_graph(home) as graph:
        report = report_on(graph, {"good": good, "bad": bad})
    rows = [dated(asdict(each)) for each in wiki_rows(report.evaluation.snapshots)]
    show_with_facts(report.measures(), "snapshots", rows, output)
    plot_evaluation(plot, report.evaluation, report.groups)
    note(f"The plots are in {plot}.")
