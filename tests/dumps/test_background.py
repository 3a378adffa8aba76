import os
import subprocess
import sys

import psutil
import pytest

from graphmodel.errors import InputError, PhrasegraphError
from loaders.dumps.background import read_in_background
from loaders.dumps.reading import read_dump
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, pages_of, texts_of

PARENT = """
import sys
from loaders.dumps.background import read_in_background
with read_in_background(["-"]) as batches:
    print(sorted({"numpy", "lxml", "httpx"} & set(sys.modules)), flush=True)
    print([page.header.id for batch in batches for page in batch.pages])
"""


def reader():
    """The child, once it has a command line to be known by."""
    while True:
        for child in psutil.Process().children():
            if child.status() != "zombie" and "loaders.dumps.child" in child.cmdline():
                return child


@pytest.fixture
def never_written(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return str(tmp_path / "pipe")


def test_the_same_batches_and_then_the_same_error(saved):
    good, bad = saved(TWO_PAGES), saved(TWO_PAGES[:-30], "cut.xml")
    with read_in_background([good, bad, good]) as batches:
        assert [next(batches)] == list(read_dump(good))
        assert texts_of(next(batches).pages) == TWO_PAGES_TEXTS[:1]
        with pytest.raises(InputError, match=r"cut\.xml.*ends early"):
            next(batches)


def test_namespaces_reach_the_child(saved):
    with read_in_background([saved(TWO_PAGES)], {1}) as batches:
        assert pages_of(batches) == []


def test_a_missing_file_is_refused_before_any_is_read(saved):
    with (
        pytest.raises(InputError, match=r"absent\.xml: there is no such file"),
        read_in_background([saved(TWO_PAGES), "absent.xml"]),
    ):
        pass


def test_standard_input_is_inherited_and_nothing_heavy_is_imported():
    done = subprocess.run(
        [sys.executable, "-c", PARENT], input=TWO_PAGES, text=True, stdout=subprocess.PIPE
    )
    assert done.stdout == "[]\n[1, 2]\n"


def test_the_death_of_the_child_is_an_error(never_written):
    with read_in_background([never_written]) as batches:
        reader().kill()
        with pytest.raises(PhrasegraphError, match=r"pipe: the process .* ended with signal 9"):
            next(batches)


def test_leaving_early_ends_the_child(never_written):
    with read_in_background([never_written]):
        child = reader()
    assert not child.is_running()


def test_the_child_dies_with_its_parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        parent.stdout.readline()
        parent.kill()
        # The child holds standard error open for as long as it lives.
        assert parent.stderr.read() == b""
