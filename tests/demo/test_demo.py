import csv
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import astuple

import mwxml
import pytest

from graphmodel.history.contributors import Kind
from loaders.demo import write_demo
from loaders.demo.story import parse, read_cast, read_stories
from loaders.demo.wiki import SITE, play


@pytest.fixture(scope="module")
def pages():
    return {page.title: page for page in play(read_stories(), read_cast())}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_demo(tmp_path_factory.mktemp("demo"))


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_script_plays_as_written():
    script = """
page Reeds
2024-01-01 Odalys writes | start
  Reed is
    a grass.

  [[Category:Plants]]
2024-01-02 Tobiah adds Uses
  Thatch.
2024-01-03 192.0.2.1 replaces
  grass => fish
2024-01-03 Wren reverts
2024-01-03 Wren hides
2024-01-04 Wren moves Uses
  Reed is
2024-01-05 Wren renames Reed | singular
"""
    reed, redirect = play(parse(script), read_cast())
    grown = "Reed is a grass.\n\n== Uses ==\n\nThatch.\n\n[[Category:Plants]]"
    moved = "== Uses ==\n\nThatch.\n\nReed is a grass.\n\n[[Category:Plants]]"

    assert (reed.title, redirect.title) == ("Reed", "Reeds")
    assert [(r.id, r.contributor.name, r.text) for r in [*reed.revisions, *redirect.revisions]] == [
        (1, "Odalys", "Reed is a grass.\n\n[[Category:Plants]]"),
        (2, "Tobiah", grown),
        (3, "192.0.2.1", None),
        (4, "Wren", grown),
        (5, "Wren", moved),
        (6, "Wren", moved),
        (7, "Wren", "#REDIRECT [[Reed]]"),
    ]


@pytest.mark.parametrize(
    ("step", "message"),
    [("Wren replaces\n  oak => ash", "does not say: oak"), ("Wren sings", "no such verb as sings")],
)
def test_a_step_that_cannot_be_played_is_refused(step, message):
    with pytest.raises(ValueError, match=message):
        play(parse(f"page A\n2024-01-01 Wren writes\n  Elm.\n2024-01-02 {step}"), read_cast())


def test_another_process_writes_the_same_files(files, tmp_path):
    program = "import pathlib, loaders.demo; loaders.demo.write_demo(pathlib.Path())"
    environment = os.environ | {"PYTHONHASHSEED": "1", "TZ": "Asia/Tokyo"}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)

    for path in astuple(files):
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_the_dump_holds_every_revision_numbered_in_order_of_time(files):
    with files.dump.open("rb") as dump:
        saved = sorted((r.id, r.timestamp.unix()) for p in mwxml.Dump.from_file(dump) for r in p)
    ids, times = map(list, zip(*saved, strict=True))

    assert len(ids) > 600
    assert ids == list(range(1, len(ids) + 1))
    assert times == sorted(times)


def test_the_documented_examples_have_something_to_show(pages):
    marsh = pages["Marsh"].revisions
    authors_until_101 = {revision.contributor.name for revision in marsh if revision.id <= 101}

    assert len(marsh) > 30
    assert "herons" in marsh[-1].text
    assert 101 in [revision.id for revision in marsh]
    assert {"Odalys", "Tobiah", "Marit"} <= authors_until_101


def test_every_feature_has_something_to_show(pages):
    revisions = [revision for page in pages.values() for revision in page.revisions]
    texts = [page.revisions[-1].text for page in pages.values()]
    openings = Counter(text.split()[0] for text in texts)

    assert {r.contributor.kind for r in revisions} == {Kind.REGISTERED, Kind.IP, Kind.TEMPORARY}
    assert sum(revision.text is None for revision in revisions) == 1
    assert (openings["{{Featured}}"], openings["{{Delete}}"], openings["#REDIRECT"]) == (5, 3, 4)
    assert {r.contributor.name for r in pages["Bog mosses"].revisions} == {"Marit"}


def test_no_vandalism_stands_and_no_link_is_red(pages):
    text = "\n".join(page.revisions[-1].text for page in pages.values())
    targets = {SITE.normal_title(target) for target in re.findall(r"\[\[([^\]|]+)", text)}

    assert [graffito for graffito in read_cast().graffiti if graffito in text] == []
    assert {target for target in targets if not target.startswith("User:")} <= set(pages)


def test_the_tables_name_what_is_in_the_wiki(files, pages):
    revisions = [(page.title, r) for page in pages.values() for r in page.revisions]
    readable = {(title, str(r.id)) for title, r in revisions if r.text}
    authors = {r.contributor.name for _, r in revisions}

    assert {"Marsh", "Reed bed"} < {row["title"] for row in rows(files.views)} < set(pages)
    assert set() < {(row["title"], row["revision"]) for row in rows(files.ratings)} < readable
    assert {"TidyBot", "Anselm"} < {row["name"] for row in rows(files.people)} < authors
