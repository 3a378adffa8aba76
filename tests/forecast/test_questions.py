import pytest

from graphmodel.database.connection import connect
from graphmodel.errors import InputError
from loaders.pipeline.loader import loading
from tests.asking import ask, command, command_json
from tests.forecast.wikis import patrolled
from tests.histories import A, B, history, part
from tests.snapshots import batch, load

FORECAST = "forecast { horizon probabilities reasons } forecastUnavailable"
*PAGES, GROWING = patrolled()
TALK = history(("Ada", A), title="Talk:Fen 1", page=8, first=8000, namespace=1)


class TestATrainedWiki:
    @pytest.fixture(scope="class")
    @classmethod
    def wiki(cls, home):
        """Its last page has had one more revision since it was scored."""
        with connect(home) as graph:
            graph.write("MATCH (node) DETACH DELETE node")
            load(graph, *PAGES, part(GROWING, range(len(GROWING.revisions) - 1)), TALK)
            with loading(graph) as loader:
                loader.add([batch(GROWING)])
            yield graph

    def test_a_visitor_s_new_words_are_unlikely_to_last(self, wiki):
        page = ask(wiki, f'{{ page(title: "Fen 1") {{ words {FORECAST} }} }}')["page"]
        forecast = page["forecast"]

        assert (forecast["horizon"], page["forecastUnavailable"]) == (10, None)
        assert len(forecast["probabilities"]) == len(forecast["reasons"]) == page["words"]
        assert max(forecast["probabilities"][-8:]) < 0.3
        assert min(forecast["probabilities"][:100]) > 0.95
        assert "written in this edit" in forecast["reasons"][-1]

    def test_blame_gives_the_same_by_word_by_stretch_and_by_part(self, wiki):
        forecast = ask(wiki, f'{{ page(title: "Fen 1") {{ {FORECAST} }} }}')["page"]["forecast"]
        last = forecast["probabilities"][-1], forecast["reasons"][-1]
        words = command_json(wiki, "blame", "Fen 1", "--forecast")
        parts = command_json(wiki, "blame", "Fen 1", "--forecast", "--by", "sentence")
        stretch = command(wiki, "blame", "Fen 1", "--forecast").splitlines()[-1]

        assert [word["lasts"] for word in words] == forecast["probabilities"]
        assert (parts[-1]["lasts"], parts[-1]["reasons"]) == last
        assert "198.51.100.1" in stretch
        assert last[1][0] in stretch

    def test_only_scored_revisions_of_content_pages_are_forecast(self, wiki):
        query = f"query ($id: Long!) {{ revision(id: $id) {{ undoRisk undoReasons {FORECAST} }} }}"
        *_, scored, newest = (revision.id for revision in GROWING.revisions)

        assert ask(wiki, query, id=scored)["revision"]["forecast"]["probabilities"]
        for revision in (newest, 8000):
            found = ask(wiki, query, id=revision)["revision"]
            assert "did not cover this revision" in found.pop("forecastUnavailable")
            assert found == {"undoRisk": None, "undoReasons": None, "forecast": None}

    def test_the_patroller_sees_recent_standing_revisions_by_risk(self, wiki):
        query = """query ($after: String, $all: Boolean! = false) {
          patrol(days: 10, first: 5, after: $after, withReverted: $all) {
            totalCount pageInfo { endCursor }
            nodes { id undoRisk undoReasons author { kind } revertedBy { id } } } }"""
        first = ask(wiki, query)["patrol"]
        second = ask(wiki, query, after=first["pageInfo"]["endCursor"])["patrol"]
        listed = first["nodes"] + second["nodes"]
        rows = command_json(wiki, "patrol", "--days", 10, "--limit", 10)

        assert [each["undoRisk"] for each in listed] == sorted(
            (each["undoRisk"] for each in listed), reverse=True
        )
        assert [(each["id"], each["undoReasons"]) for each in listed] == [
            (row["revision"], row["reasons"]) for row in rows
        ]
        assert listed[0]["author"]["kind"] == "ip"
        assert not any(each["revertedBy"] for each in listed)
        assert first["totalCount"] < ask(wiki, query, all=True)["patrol"]["totalCount"] <= 44

    def test_evaluate_reports_every_predictor_and_draws(self, wiki, tmp_path):
        plot = tmp_path / "calibration.svg"
        rows = command_json(wiki, "evaluate", "--k", 1, "--plot", plot)
        words = [row for row in rows if row["question"] == "word gone next edit"]

        assert len(words) == 8
        assert max(words, key=lambda row: row["auc"])["predictor"] == "forecast"
        assert words[0]["calibration_error"] < 0.03
        assert plot.read_text().count('id="axes_') == 2

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            (["--plot", "plot.txt"], "End it in .png"),
            (["--plot", "no/such/plot.png"], "no such folder"),
            (["--until", "2023-11-20"], "too small to learn from"),
            (["--until", "2001-01-01"], "no edits with a known outcome"),
        ],
    )
    def test_evaluate_refuses_what_cannot_work(self, wiki, arguments, message):
        with pytest.raises(InputError, match=message):
            command(wiki, "evaluate", *arguments)


def test_a_small_wiki_gets_null_and_the_reason(graph):
    load(graph, history(("Ada", A), ("Ben", B)))
    found = ask(
        graph,
        f"""{{ revision(id: 102) {{ undoRisk undoReasons {FORECAST} }} patrol {{ totalCount }}
        wiki {{ wordModel {{ unavailable }} undoModel {{ unavailable }} }} }}""",
    )
    reason = found["wiki"]["wordModel"]["unavailable"]

    assert reason.startswith("The wiki is too small to learn from: it needs 100 edits")
    assert "time to be undone" in found["wiki"]["undoModel"]["unavailable"]
    assert found["revision"] == {
        **dict.fromkeys(("undoRisk", "undoReasons", "forecast")),
        "forecastUnavailable": reason,
    }
    assert found["patrol"] == {"totalCount": 0}
    assert command_json(graph, "blame", "Fen", "--forecast") is None
    assert graph.read("MATCH (signals:Signals) RETURN signals") == []
