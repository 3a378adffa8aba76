"""Ask a graph as a user does: through GraphQL, or through the command line."""

import json
import subprocess
import sys

from typer.testing import CliRunner

from api.cli.main import app
from api.graphql.context import Context
from api.graphql.running import run_query

PROGRAM = [sys.executable, "-c", "from api.cli.main import main; main()"]


def reply(graph, query, reader=None, **variables):
    return run_query(Context(graph, reader), query, variables)


def ask(graph, query, reader=None, **variables):
    """The data of a query that must succeed."""
    answer = reply(graph, query, reader, **variables)
    assert "errors" not in answer, answer["errors"]
    return answer["data"]


def error_of(graph, query, reader=None, **variables):
    """The code and message of a query's first error."""
    error = reply(graph, query, reader, **variables)["errors"][0]
    return error["extensions"]["code"], error["message"]


def command(graph, *arguments):
    """The output of a command that must succeed, run in this process. Its errors are raised."""
    line = [*map(str, arguments), "--home", str(graph.home)]
    result = CliRunner().invoke(app, line, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def command_json(graph, *arguments):
    return json.loads(command(graph, *arguments, "--format", "json"))


def process(*arguments, **options):
    """A command run as a process of its own."""
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options
    )
