"""The sentences, paragraphs and sections of wikitext, as ranges of characters and of words."""

import re
from dataclasses import dataclass

import numpy as np

from graphmodel.choices import Level
from graphmodel.text.words import Words


@dataclass(frozen=True, slots=True)
class Part:
    start: int
    end: int
    words: slice
    heading: str | None
    """Of the section that it is in; None before the first."""


_HEADING = re.compile(r"^=(.+)=[ \t]*$", re.MULTILINE)
# A part starts where a match ends.
_BREAKS = {
    Level.SENTENCE: re.compile(
        r"""\n | [。！？]+[」』”]* | [.!?।؟] ["'”’)\]]{0,6}
            (?: <ref[^<>]{0,200}/> | <ref[^<]{0,2000}</ref> ){0,9} [ \t]+ (?![a-z\d])""",
        re.VERBOSE,
    ),
    Level.PARAGRAPH: re.compile(r"\n[ \t]*\n|(?<==)[ \t]*\n"),
}


def parts_of(words: Words, level: Level) -> list[Part]:
    """The parts of a text that have words in them, in order. Every word is in one."""
    text = words.text
    headings = [] if level is Level.PAGE else list(_HEADING.finditer(text))
    heading_starts = [heading.start() for heading in headings]
    names = [None, *(heading[1].strip("= \t") for heading in headings)]
    breaks = [match.end() for match in _BREAKS[level].finditer(text)] if level in _BREAKS else []
    cuts = sorted({0, *heading_starts, *breaks, len(text)})
    firsts = np.searchsorted(words.starts, cuts).tolist()
    sections = np.searchsorted(heading_starts, cuts, side="right").tolist()
    return [
        Part(start, start + len(text[start:end].rstrip()), slice(first, stop), names[section])
        for start, end, first, stop, section in zip(
            cuts, cuts[1:], firsts, firsts[1:], sections, strict=False
        )
        if first < stop
    ]
