"""The input of every wiki-wide score: the content pages' ledgers as one, and who is who."""

from dataclasses import dataclass

from graphmodel.arrays import Bools, Ints
from graphmodel.ledgers.edits import Edits
from graphmodel.ledgers.ledger import Ledger
from graphmodel.settings import ScoringSettings


@dataclass(frozen=True)
class WikiRecord:
    settings: ScoringSettings
    ledger: Ledger
    """All content pages, in order of id."""
    edits: Edits
    """With each person's accounts joined under the key of the main one."""
    counted: Bools
    """For each edit, whether it ages and judges text: not a bot's, if the settings say so."""
    people: Ints
    """The keys in `edits.people`, sorted, each once, without `NOBODY`."""
    kinds: list[str]
    """The `Kind` of each of `people`."""
    bots: Bools
    """Which of `people` are bots."""
