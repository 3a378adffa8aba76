"""The odd dumps and real wikis that are kept beside the checkout."""

import csv
import json

from graphmodel.history.merging import merge
from tests.dumps.writing import outcome


def test_cases_of_one_file(shared):
    for case in json.loads((shared / "cases/expected.json").read_text())["cases"]:
        if len(case["files"]) > 1:
            continue
        pages, error = outcome(shared / "cases" / case["files"][0])
        if case["error"] or error:
            assert error, case["name"]
            assert case["error"] or case["policy"], error
            continue
        ids = dict.fromkeys(page.header.id for page in pages)
        whole = [merge([page for page in pages if page.header.id == number]) for number in ids]
        assert [(*page.header[:3], [r.id for r in page.revisions]) for page in whole] == [
            (page["id"], page["title"], page["ns"], page["revisions"]) for page in case["pages"]
        ], case["name"]


def test_the_corpus(shared):
    with (shared / "corpus/MANIFEST.tsv").open() as manifest:
        rows = [row for row in csv.DictReader(manifest, delimiter="\t") if row["schema_version"]]
    for row in rows:
        if int(row["uncompressed_bytes"]) > 20_000_000:
            continue
        pages, error = outcome(shared / "corpus" / row["path"])
        if "stub" in row["path"] or "logging" in row["path"]:
            assert "stub dump" in str(error) or "log dump" in str(error)
        else:
            counts = len(pages), sum(len(page.revisions) for page in pages)
            assert (error, *counts) == (None, int(row["pages"]), int(row["revisions"]))
