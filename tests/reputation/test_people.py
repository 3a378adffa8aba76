import pytest

from graphmodel.errors import InputError
from graphmodel.reputation.people import is_bot_name, main_accounts


def test_bots_are_known_by_name():
    bots = [
        "ClueBot NG",
        "Thijs!bot",
        "Xqbot",
        "BotMultichill",
        "VolkovBot2",
        "en>Conversion script",
    ]
    people = ["Talbot", "J. Abbot", "Botanist", "Bottle", "Sabotage", "192.0.2.1"]
    assert [name for name in bots + people if is_bot_name(name)] == bots


def test_accounts_join_at_the_end_of_their_chain():
    assert main_accounts({"B": "C", "A": "B", "C": "C"}) == {"A": "C", "B": "C"}
    with pytest.raises(InputError, match="back to it"):
        main_accounts({"A": "B", "B": "A"})
