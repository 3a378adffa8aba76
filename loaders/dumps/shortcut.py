"""Take ordinary revisions out of the XML before the parser sees it.

The parser spends its time decoding text, and most of a text equals the one before. So a revision
laid out just as MediaWiki writes it is matched by a pattern, and only its changed lines are parsed.
Anything else, and anything wrong, is left in place for the parser to read or refuse.
"""

import re
from datetime import datetime
from functools import lru_cache

import numpy as np
from lxml import etree

from graphmodel.history.contributors import Contributor, contributor
from graphmodel.history.deltas import common_ends
from graphmodel.history.pages import Revision, TextState, digest_of

MARK = "shortcut"
"""The attribute of the empty <revision> that stands for a run of revisions taken out."""

Run = list[tuple[Revision, bytes, str | None]]

_HELD_BYTES = 4 << 20
_START, _END = b"<revision>", b"</revision>"


def _pattern(layout: bytes) -> re.Pattern[bytes]:
    """`~` stands for XML's white space."""
    return re.compile(layout.replace(b"~", rb"[ \n\t\r]*+"), re.VERBOSE)


_MODEL = rb"(?:<model>([\w.-]++)</model>~ <format>[\w/+.-]*+</format>~)?"
_BEFORE_TEXT = _pattern(
    rb"""<revision>~ <id>([1-9]\d{0,17})</id>~ (?:<parentid>(\d{1,18})</parentid>~)?
    <timestamp>(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)</timestamp>~
    <contributor>~
        (?:<username>([^<]++)</username>~ <id>(\d{1,18})</id> | <ip>([^<]++)</ip>)~
    </contributor>~
    (<minor\ ?/>~)?
    (?:<comment>([^<]++)</comment>~)?
    (?:<origin>\d*+</origin>~)? %b
    <text(?:\ (?:bytes|sha1|id|location)="[\w:]*+" | \ xml:space="preserve")*+>(?!<)"""
    % _MODEL
)
_AFTER_TEXT = _pattern(rb"</text>~ (?:<sha1>\w*+</sha1>~ | <sha1\ ?/>~)? %b </revision>~" % _MODEL)
# After a comment, CDATA, a DOCTYPE or another encoding, bytes may not mean what they seem to.
_UNUSUAL = re.compile(rb"""<(?:!|\?(?!xml version=.1\.0.(?: encoding=.(?i:utf-8).)? ?\?>))""")
# Bytes that XML escapes, forbids or rewrites. The last begins U+FFFE and U+FFFF.
_NOT_LITERAL = bytes(byte for byte in range(32) if byte not in b"\t\n") + b"&>\xef"
_PARSER = etree.XMLParser(huge_tree=True)


class Shortcut:
    def __init__(self) -> None:
        self.runs: dict[str | None, Run] = {}
        """What the latest call to `shorten` took out, by the value of `MARK`."""
        self._held = b""
        self._usable = True
        self._escaped = b""
        self._lines = [b""]

    def shorten(self, chunk: bytes) -> bytes:
        """XML for the parser, with every line where it was. An unfinished revision is held back."""
        data, self.runs = self._held + chunk, {}
        stop = data.rfind(_END) + len(_END)
        if stop < len(_END):
            stop = len(data) - 1 if len(data) > _HELD_BYTES else 0
        self._held = data[stop:]
        pieces, copied, searched = list[bytes](), 0, 0
        while self._usable and (start := data.find(_START, searched, stop)) >= 0:
            if _UNUSUAL.search(data, searched, start):
                break
            run, end = self._run(data, start, stop)
            if run:
                mark = str(len(self.runs))
                self.runs[mark] = run
                stand_in = f'<revision {MARK}="{mark}"/>'.encode()
                pieces += data[copied:start], stand_in, b"\n" * _newlines(data, start, end)
                copied = end
            searched = max(end, start + 1)
        if self._usable and _UNUSUAL.search(data, searched, stop + 1):
            self._usable = False
        pieces.append(data[copied:stop])
        return b"".join(pieces)

    def rest(self) -> bytes:
        held, self._held = self._held, b""
        return held

    def _run(self, data: bytes, position: int, stop: int) -> tuple[Run, int]:
        """The ordinary revisions that follow one another from here, and where they end."""
        run: Run = []
        while before := _BEFORE_TEXT.match(data, position, stop):
            start = before.end()
            end = data.find(b"<", start)
            if end < 0 or not (after := _AFTER_TEXT.match(data, end, stop)):
                break
            number, parent, time, name, user, address, minor, comment, model = before.groups()
            try:
                text = self._text(data[start:end])
                revision = Revision(
                    int(datetime.fromisoformat(time.decode()).timestamp()),
                    int(number),
                    (parent and int(parent)) or None,
                    _contributor(name or address, user),
                    _unescaped(comment).decode() if comment else None,
                    False,
                    minor is not None,
                    TextState.PRESENT,
                    len(text),
                    digest_of(text),
                )
            except (ValueError, etree.XMLSyntaxError):
                break
            model = after[1] or model
            run.append((revision, text, model.decode() if model else None))
            position = after.end()
        return run, position

    def _text(self, escaped: bytes) -> bytes:
        """Unescape the lines that differ from the last text's, and keep the others."""
        head, tail = common_ends(self._escaped, escaped)
        start = escaped.rfind(b"\n", 0, head) + 1
        end = escaped.find(b"\n", len(escaped) - tail)
        changed = escaped[start:end] if end >= 0 else escaped[start:]
        lines = _unescaped(changed).split(b"\n")
        if b"\r" in changed or (b"&#" in changed and len(lines) != changed.count(b"\n") + 1):
            raise ValueError("the text's lines are not the file's")
        first, last = _newlines(escaped, 0, start), len(self._lines)
        if end >= 0:
            old_end = end + len(self._escaped) - len(escaped)
            last = first + _newlines(self._escaped, start, old_end) + 1
        self._lines[first:last] = lines
        self._escaped = escaped
        return b"\n".join(self._lines)


def _newlines(data: bytes, start: int, end: int) -> int:
    if end - start < 4096:  # NumPy is five times as quick, once it has started.
        return data.count(b"\n", start, end)
    return int(np.count_nonzero(np.frombuffer(data, np.uint8, end - start, start) == ord("\n")))


def _unescaped(escaped: bytes) -> bytes:
    if b"&" not in escaped and len(escaped.translate(None, _NOT_LITERAL)) == len(escaped):
        escaped.decode()  # Only to refuse what is not UTF-8.
        return escaped
    element = etree.fromstring(b"<t>%b</t>" % escaped, _PARSER)
    return etree.tostring(element, method="text", encoding="utf-8")


@lru_cache(maxsize=1 << 14)
def _contributor(name: bytes, user_id: bytes | None) -> Contributor:
    return contributor(_unescaped(name).decode().strip(), int(user_id or 0))
