import stat

import pytest

from graphmodel.database import server
from graphmodel.database.backup import backup, restore
from graphmodel.database.home import Home
from graphmodel.errors import InputError, NotFoundError

CREATE = "CREATE (:Bird {name: 'heron', call: $call})-[:EATS {daily: 2}]->(:Fish {name: 'eel'})"
CONTENTS = """
MATCH (node)
RETURN labels(node), properties(node), [(node)-[link]->(other) | [properties(link), other.name]]
ORDER BY node.name
"""


def test_a_backup_comes_back_whole_and_a_damaged_one_changes_nothing(graph, home, tmp_path):
    managed, file, damaged = Home.at(home), tmp_path / "my fen.dump", tmp_path / "damaged.dump"
    graph.write(CREATE, call=b"\0frank")
    saved = graph.read(CONTENTS)
    backup(managed, file)
    graph.write("CREATE (:Bird {name: 'egret'})")
    changed = graph.read(CONTENTS)

    damaged.write_bytes(file.read_bytes()[:-100])
    with pytest.raises(InputError, match=r"damaged\.dump was not restored"):
        restore(managed, damaged, replace=True)
    assert graph.read(CONTENTS) == changed != saved

    restore(managed, file, replace=True)
    assert graph.read(CONTENTS) == saved
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert sorted(tmp_path.iterdir()) == [damaged, file]


def test_a_restore_that_was_killed_is_undone(tmp_path):
    home = Home.at(tmp_path)
    for folder, text in ((home.replaced_data, "old"), (home.data, "untried")):
        folder.mkdir(parents=True)
        (folder / "store").write_text(text)

    with server.stopped(home):
        assert (home.data / "store").read_text() == "old"


def test_nothing_is_overwritten_unasked(home, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    running = server.status(Home.at(home))

    for command in (backup, restore):
        with pytest.raises(InputError, match="--replace"):
            command(Home.at(home), file)
    assert file.read_text() == "mine"
    assert server.status(Home.at(home)) == running


@pytest.mark.parametrize("command", [backup, restore])
@pytest.mark.parametrize("name", ["absent/fen.dump", "."])
def test_a_bad_path_is_named(home, tmp_path, command, name):
    with pytest.raises(InputError, match=str(tmp_path / name)):
        command(Home.at(home), tmp_path / name, replace=True)


def test_a_home_with_no_graph_has_no_backup(tmp_path):
    with pytest.raises(NotFoundError, match="holds no graph"):
        backup(Home.at(tmp_path), tmp_path / "fen.dump")
