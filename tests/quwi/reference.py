"""QuWi as the paper's long sums, evaluated afresh whenever a number is needed."""

from dataclasses import dataclass, field
from math import nan, sqrt


@dataclass(eq=False)
class Contribution:
    edit: int
    deletion: bool
    author: object
    written: int
    size: int
    credit: float
    judgments: dict = field(default_factory=dict)

    @property
    def steadiness(self):
        return sum(judgment.vote for judgment in self.judgments.values())

    @property
    def score(self):
        return mean([(judgment.value, judgment.vote) for judgment in self.judgments.values()])[0]

    @property
    def support(self):
        return self.credit + sum(each.credit for each in self.judgments.values() if each.value > 0)


@dataclass
class Judgment:
    edit: int
    value: float
    weight: float
    changed: bool
    vote: float
    credit: float


def mean(terms):
    weight = sum(weight for _, weight in terms)
    return (sum(x * weight for x, weight in terms if weight) / weight if weight else nan), weight


class Reference:
    """Replays a record's edits, all of them or the first `count` in time."""

    def __init__(self, record, count=None):
        self.record, self.pages, self.standings = record, {}, {}
        self.top_author = self.top_reader = 0
        self.people, self.absent = set(), {}
        last = record.ledger.revisions[record.edits.last]
        stream = sorted(range(len(last)), key=lambda edit: (last["time"][edit], last["id"][edit]))
        self.texts = {}
        for edit in stream[:count]:
            self.apply(edit, int(last["page"][edit]))

    @property
    def contributions(self):
        return [each for page in sorted(self.pages) for each in self.pages[page].values()]

    def author(self, person):
        hers = [each for each in self.contributions if each.author == person]
        return mean([(each.score, each.steadiness * each.written) for each in hers])

    def reader(self, person):
        judged = [each for each in self.contributions if person in each.judgments]
        gaps = [(each.judgments[person].value - each.score, each.steadiness) for each in judged]
        return mean([(1 - sqrt(abs(gap)), steadiness) for gap, steadiness in gaps])

    def page(self, page):
        text = [each for each in self.pages.get(page, {}).values() if not each.deletion]
        return mean([(each.support / (1 + each.support), each.size) for each in text])[0]

    def apply(self, edit, page):
        person = self.person(edit)
        self.people.add(person)
        (author, written), (reader, read) = self.author(person), self.reader(person)
        reader = max(reader, 1e-12) if read else 1e-6
        credits = (
            author * written / self.top_author if written else 0,
            reader * read / self.top_reader if read else 0,
        )
        self.standings[edit] = (author, written, reader, read, *credits)

        sizes, attended = self.measure(edit, page)
        contributions = self.pages.setdefault(page, {})
        before = {subject: each.size for subject, each in contributions.items()}
        for subject, size in sorted(sizes.items()):
            if size and subject not in contributions:
                author, credit = self.person(subject[0]), self.standings[subject[0]][4]
                contributions[subject] = Contribution(*subject, author, size, size, credit)
        for subject, each in contributions.items():
            each.size = sizes.get(subject, 0)
            if self.record.counted[edit] and each.author != person:
                weight = 1 if subject in attended else self.record.settings.attention
                value, changed = min(1, each.size / each.written), each.size != before.get(subject)
                judgment = Judgment(edit, value, weight, changed, reader * weight, credits[1])
                each.judgments.pop(person, None)
                each.judgments[person] = judgment
        self.top_author = max(self.top_author, *(self.author(each)[1] for each in self.people))
        self.top_reader = max(self.top_reader, *(self.reader_steadiness(p) for p in self.people))

    def reader_steadiness(self, person):
        return sum(each.steadiness for each in self.contributions if person in each.judgments)

    def person(self, edit):
        return int(self.record.edits.people[edit]) or f"anonymous {edit}"

    def measure(self, edit, page):
        """The size of everything on the page after the edit, and what the edit attended to."""
        ledger, edits = self.record.ledger, self.record.edits
        origins = edits.of_position[ledger.words.origins].tolist()
        on_page = ledger.revisions["page"][ledger.words.origins] == page
        text = set((ledger.words.present_at(edits.last[edit]) & on_page).nonzero()[0].tolist())
        earlier, self.texts[page] = self.texts.get(page, set()), text
        absent = self.absent.setdefault(page, {})
        attended = {(origins[run], False) for run in text ^ earlier}
        attended |= {(absent.pop(run), True) for run in text if run in absent}
        absent.update(dict.fromkeys(earlier - text, edit))
        for position in (edits.of_position == edit).nonzero()[0]:
            start, end = ledger.attention_offsets[position : position + 2]
            attended |= {(edits.of_position[each], False) for each in ledger.attention[start:end]}
        parts = [((origins[run], False), run) for run in text]
        parts += [((deleter, True), run) for run, deleter in absent.items()]
        sizes = {}
        for subject, run in parts:
            sizes[subject] = sizes.get(subject, 0) + int(ledger.characters[run])
        return sizes, attended
