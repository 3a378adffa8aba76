"""The choices that scoring follows. The graph remembers them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScoringSettings:
    k: int | None = None
    """The edits that text must survive for the edit survival rate; None picks it from the wiki."""
    namespaces: tuple[int, ...] = (0,)
    """Where content pages are."""
    count_bots: bool = True
    """Whether a bot's edit ages text and judges it."""
    attention: float = 0.5
    """QuWi's weight for a judgment of text far from the edit."""
