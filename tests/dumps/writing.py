"""Write small dumps, and read them back in a form that is easy to compare."""

from xml.sax.saxutils import escape

from graphmodel.errors import PhrasegraphError
from loaders.dumps.reading import read_dump

SITEINFO = """<siteinfo>
<sitename>Moorwiki</sitename><dbname>moorwiki</dbname><base>https://moor.example/wiki/Start</base>
<case>first-letter</case>
<namespaces><namespace key="0" /><namespace key="1">Diskussion</namespace></namespaces>
</siteinfo>"""
ANNA = "<contributor><username>Anna</username><id>7</id></contributor>"


def revision(number, text="reeds", *, day=None, who=ANNA, body=None, before="", after=""):
    if body is None:
        body = f'<text xml:space="preserve">{escape(text, {chr(34): "&quot;"})}</text>'
    time = f"2020-01-{day or 1:02}T00:00:00Z"
    return (
        f"<revision>\n<id>{number}</id><timestamp>{time}</timestamp>{who}{before}\n"
        f"{body}{after}\n</revision>\n"
    )


def page(number, *revisions, title=None, head="<ns>0</ns>", after_id=""):
    start = f"<page><title>{title or f'Page {number}'}</title>{head}<id>{number}</id>{after_id}"
    return f"{start}\n{''.join(revisions)}</page>\n"


def dump(*pages, version="0.11", siteinfo=SITEINFO):
    root = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{version}/" xml:lang="de">'
    return f"{root}\n{siteinfo}\n{''.join(pages)}</mediawiki>\n"


TWO_PAGES = dump(page(1, revision(11, "peat"), revision(12, "peat & fen")), page(2, revision(21)))
TWO_PAGES_TEXTS = [(1, ["peat", "peat & fen"]), (2, ["reeds"])]


def pages_of(batches):
    return [history for batch in batches for history in batch.pages]


def texts_of(histories):
    return [
        (
            history.header.id,
            [text.decode() for text in history.texts(range(len(history.revisions)))],
        )
        for history in histories
    ]


def outcome(source):
    """The pages that were read, and the error that followed, if any."""
    pages = []
    try:
        for batch in read_dump(str(source)):
            pages += batch.pages
    except PhrasegraphError as error:
        return pages, error
    return pages, None
