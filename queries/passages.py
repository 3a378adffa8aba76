"""The parts of a revision's text, for the subjects that give a figure for each."""

from dataclasses import dataclass

from graphmodel.choices import Level
from graphmodel.text.structure import parts_of
from queries.texts import RevisionText

_OPENING = 40  # characters


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, paragraph, section or whole page."""

    start: int
    end: int
    first_word: int
    word_count: int
    heading: str | None
    text: str

    @property
    def opening(self) -> str:
        line = " ".join(self.text[: 4 * _OPENING].split())
        return line if len(line) <= _OPENING else line[: _OPENING - 1] + "…"

    @property
    def words(self) -> slice:
        return slice(self.first_word, self.first_word + self.word_count)


def passages_of(source: RevisionText, level: Level) -> list[Passage]:
    return [
        Passage(
            part.start,
            part.end,
            part.words.start,
            part.words.stop - part.words.start,
            part.heading,
            source.text[part.start : part.end],
        )
        for part in parts_of(source.words, level)
    ]
