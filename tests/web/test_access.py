"""Who may ask, and as whom."""

import getpass
from ipaddress import ip_network

import pytest

from api.web import tokens
from api.web.access import Access
from api.web.server import listen
from api.web.settings import Settings
from graphmodel.errors import InputError
from tests.asking import process
from tests.web.serving import outcome, post, serving

SECRET = "a token that is long enough"
FRIEND, FOE = "https://friend.example", "https://foe.example"
PERSONAL = """{
  author(name: "Odalys") { contact }
  page(title: "Marsh") { votes(first: 1) { nodes { reader } } }
}"""
VOTE = "mutation { ratePage(revision: 101, stars: 5) { id } }"


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def me(client, headers=None):
    return post(client, "{ me }", headers).json()["data"]["me"]


@pytest.fixture(scope="module")
def local(demo):
    with serving(demo, origins=[FRIEND]) as client:
        yield client


def test_on_loopback_the_reader_is_the_local_user(local):
    assert me(local) == me(local, {"x-remote-user": "Odalys"}) == getpass.getuser()
    assert me(local, {"origin": str(local.base_url).rstrip("/")}) == getpass.getuser()


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "foe.example"},
        {"host": "localhost.foe.example", "origin": "http://localhost.foe.example"},
        {"host": "["},
        {"origin": FOE},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
        {"x-forwarded-for": "192.0.2.1"},
    ],
)
def test_other_sites_and_unannounced_proxies_are_refused(local, headers):
    response = post(local, "{ me }", headers)

    assert outcome(response) == (403, "FORBIDDEN")
    assert "access-control-allow-origin" not in response.headers


def test_a_listed_origin_may_ask(local):
    preflight = {"origin": FRIEND, "access-control-request-method": "POST"}
    for response in (
        local.options("graphql", headers=preflight),
        post(local, "{ me }", {"origin": FRIEND}),
    ):
        assert response.status_code == 200
        assert response.headers["access-control-allow-origin"] == FRIEND


def test_what_a_form_or_a_link_can_send_changes_nothing(local):
    as_text = local.post("graphql", content='{"query": "{ me }"}')

    assert outcome(as_text) == (415, "BAD_INPUT")
    assert outcome(local.post("graphql", data={"query": VOTE})) == (415, "BAD_INPUT")
    assert outcome(local.get("graphql", params={"query": VOTE})) == (405, "BAD_INPUT")
    assert outcome(local.get("graphql", params={"query": "{ me }"})) == (200, None)


def test_every_response_has_the_security_headers(local):
    for path in ("", "graphql", "static/main.js", "nowhere"):
        headers = local.get(path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_a_shared_token_reads_and_a_personal_one_names_its_reader(demo, tmp_path):
    file = tmp_path / "tokens"
    old = tokens.issue(file, "Joaquín")
    with serving(demo, access=Access(SECRET, file), hosts=["wiki.example"]) as client:
        assert outcome(post(client, "{ me }")) == (401, "UNAUTHENTICATED")
        assert me(client, bearer(SECRET) | {"host": "wiki.example"}) is None
        assert outcome(post(client, VOTE, bearer(SECRET))) == (200, "FORBIDDEN")
        assert me(client, bearer(old)) == "Joaquín"

        new = process("token", "Joaquín", "--tokens", file).stdout.strip()
        assert me(client, bearer(new)) == "Joaquín"
        assert new not in file.read_text()
        assert outcome(post(client, "{ me }", bearer(old))) == (401, "UNAUTHENTICATED")

        tokens.revoke(file, "Joaquín")
        assert outcome(post(client, "{ me }", bearer(new))) == (401, "UNAUTHENTICATED")


def test_a_header_names_the_reader_only_from_the_proxy(demo):
    named = {"x-remote-user": "Joaquín".encode()}
    with serving(demo, access=Access(reader_header="X-Remote-User")) as client:
        assert me(client, named) == "Joaquín"
        assert outcome(post(client, "{ me }")) == (401, "UNAUTHENTICATED")
    elsewhere = Access(reader_header="X-Remote-User", proxies=[ip_network("192.0.2.0/24")])
    with serving(demo, access=elsewhere) as client:
        posing = named | {"x-forwarded-for": "192.0.2.1"}
        assert outcome(post(client, "{ me }", posing)) == (401, "UNAUTHENTICATED")


def test_the_public_cannot_vote_or_see_contacts_and_voters(demo):
    def personal(headers):
        data = post(client, PERSONAL, headers).json()["data"]
        return data["author"]["contact"], data["page"]["votes"]["nodes"][0]["reader"]

    with serving(demo, access=Access(SECRET, public=True)) as client:
        assert None not in personal(bearer(SECRET))
        assert personal({}) == (None, None)
        by_name = '{ page(title: "Marsh") { votes(reader: "Wren") { totalCount } } }'
        for query in (VOTE, by_name):
            assert outcome(post(client, query)) == (200, "FORBIDDEN")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"address": "0.0.0.0"}, "Other machines could read"),
        ({"address": ""}, "Other machines could read"),
        ({"hosts": ["wiki.example"]}, "Other machines could read"),
        ({"origins": ["*"]}, "is not an origin"),
        ({"hosts": ["*"], "access": Access(public=True)}, "is not a host's name"),
    ],
)
def test_unsafe_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Settings(**settings)


def test_a_short_token_is_refused():
    with pytest.raises(InputError, match="The token is short"):
        Access("secret")


def test_a_port_in_use_is_reported_or_avoided():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is in use"):
            listen("127.0.0.1", port)
        with listen("127.0.0.1", port, or_any=True) as other:
            assert other.getsockname()[1] != port
