from contextlib import closing

import psutil
import pytest

from graphmodel.errors import PhrasegraphError
from graphmodel.wiki import Wiki
from loaders.pipeline import processes
from loaders.pipeline.preparing import prepare
from tests.histories import history, random_edits
from tests.snapshots import batch


def test_another_process_gives_the_same_tables_and_its_death_is_explained(monkeypatch):
    monkeypatch.setattr(processes, "PAGES_TO_REPAY", 0)
    monkeypatch.setattr(processes, "CORES", 2)
    pages = batch(*(history(*random_edits(n, 8), title=f"P{n}", page=n) for n in range(1, 15)))
    others = set(psutil.Process().children())

    with closing(processes.Preparer()) as elsewhere:
        assert elsewhere(pages, Wiki(), {3}) == prepare(pages, Wiki(), {3})

        for child in set(psutil.Process().children()) - others:
            if "LokyProcess" in " ".join(child.cmdline()):
                child.kill()
        with pytest.raises(PhrasegraphError, match="enough memory"):
            elsewhere(pages, Wiki(), ())
