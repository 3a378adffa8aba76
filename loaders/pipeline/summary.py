"""What a load found and did."""

from dataclasses import dataclass


@dataclass
class Summary:
    """A page that comes in several parts is counted once for each."""

    revisions_read: int = 0
    pages_added: int = 0
    pages_updated: int = 0
    pages_unchanged: int = 0
    pages_removed: int = 0
    pages_absent: int = 0
    """In the graph but not in the sources, as are `revisions_absent`."""
    revisions_absent: int = 0
    unreadable_revisions: int = 0
    """Among those read: their text is hidden, missing or lost."""
    incomplete_histories: int = 0
    """Pages of the graph that visibly lack revisions."""

    @property
    def pages_written(self) -> int:
        return self.pages_added + self.pages_updated
