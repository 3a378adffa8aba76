import json

from loaders.demo import write_demo
from tests.asking import ask, process


def lines_of(*arguments, **options):
    finished = process("attribute", *arguments, **options)
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]


def test_attribute_agrees_with_the_graph(demo, tmp_path):
    dump = write_demo(tmp_path).dump
    pages = ask(
        demo,
        "{ pages(first: 99) { nodes { id attribution { words origins authors: authorNames } } } }",
    )["pages"]["nodes"]
    earlier = ask(demo, "{ revision(id: 101) { attribution(method: PHRASE) { words origins } } }")

    lines = lines_of("-", input=dump.read_text())
    [line] = lines_of(dump, "--revision", 101, "--method", "phrase")

    fields = "words", "origins", "authors"
    assert {line["page_id"]: {name: line[name] for name in fields} for line in lines} == {
        page["id"]: page["attribution"] for page in pages
    }
    assert {name: line[name] for name in fields[:2]} == earlier["revision"]["attribution"]


def test_bad_input_is_one_line_and_starts_no_database(tmp_path):
    for arguments in (["load", tmp_path / "absent.xml"], ["blame", "Fen"]):
        finished = process(*arguments, "--home", tmp_path / "home")

        assert (finished.returncode, finished.stdout) == (1, "")
        assert finished.stderr.startswith(f"Error: {tmp_path}")
        assert finished.stderr.count("\n") == 1
    assert not (tmp_path / "home").exists()
