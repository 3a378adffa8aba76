"""What editors do to wikitext whose paragraphs and headings are parted by blank lines."""

import re
from collections.abc import Mapping
from random import Random

_FOOTER = ("== References ==", "{{Links checked", "[[Category:")
_MARKUP = r"\[\[.*?\]\]|\{\{.*?\}\}|<ref.*?</ref>|'''.*?'''|^[=|!].*"


def add(text: str, section: str, addition: str) -> str:
    """Add to the end of a section, which is made if it is new. The lead has no name."""
    blocks = text.split("\n\n")
    heading = f"== {section} =="
    if section and heading not in blocks:
        blocks.insert(_next(blocks, 0, _FOOTER), heading)
    start = blocks.index(heading) + 1 if section else 0
    blocks.insert(_next(blocks, start, ("== ", *_FOOTER)), addition)
    return "\n\n".join(blocks)


def replace(text: str, old: str, new: str) -> str:
    if old not in text:
        raise ValueError(f"The page does not say: {old}")
    return text.replace(old, new, 1)


def paragraph(text: str, opening: str) -> str:
    [found] = [block for block in text.split("\n\n") if block.startswith(opening)]
    return found


def cut(text: str, block: str) -> str:
    return "\n\n".join(other for other in text.split("\n\n") if other != block)


def prose(text: str) -> list[str]:
    """The paragraphs that are made of sentences."""
    blocks = text.split("\n\n")
    return [block for block in blocks if "\n" not in block and block.endswith((".", "</ref>"))]


def reword(text: str, wordings: Mapping[str, str], random: Random) -> str:
    """Change one of these wordings where it stands outside markup, if there is any."""
    choices = "|".join(map(re.escape, wordings))
    matches = re.finditer(rf"{_MARKUP}|\b({choices})\b", text, re.MULTILINE)
    if not (places := [match for match in matches if match[1]]):
        return text
    place = random.choice(places)
    return text[: place.start()] + wordings[place[1]] + text[place.end() :]


def tidy(text: str, month: str) -> str:
    """The bot's round: list the references, and note when the links were last checked."""
    if "<ref>" in text and "<references />" not in text:
        return add(text, "References", "<references />")
    blocks = [block for block in text.split("\n\n") if not block.startswith("{{Links checked")]
    blocks.insert(_next(blocks, 0, ("[[Category:",)), f"{{{{Links checked|{month}}}}}")
    return "\n\n".join(blocks)


def _next(blocks: list[str], start: int, openings: tuple[str, ...]) -> int:
    found = (index for index in range(start, len(blocks)) if blocks[index].startswith(openings))
    return next(found, len(blocks))
