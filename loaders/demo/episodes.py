"""The small, seeded edits that passers-by make between the steps of a story."""

from collections.abc import Iterator
from random import Random

from graphmodel.times import DAY, MINUTE
from loaders.demo.story import Cast, Step, Story, midnight


def episodes(story: Story, cast: Cast, random: Random) -> Iterator[Step]:
    """Each begins on a day of its own, so that a revert undoes only what it is meant to."""
    taken = {step.timestamp // DAY for step in story.steps}
    free = [day for day in range(min(taken), midnight(cast.last_day) // DAY) if day not in taken]
    for day in random.sample(free, story.episodes):
        [episode] = random.choices((_polish, _vandalism, _aside, _bot_round), weights=(8, 4, 6, 2))
        yield from episode(
            day * DAY + random.randrange(8 * 60 * MINUTE, DAY - 90 * MINUTE), cast, random
        )


def _polish(timestamp: int, cast: Cast, random: Random) -> Iterator[Step]:
    verb, summary = random.choice((("polishes", "plainer words"), ("links", "link")))
    yield Step(timestamp, random.choice(cast.gardeners), verb, summary=summary)


def _vandalism(timestamp: int, cast: Cast, random: Random) -> Iterator[Step]:
    [verb] = random.choices(("remarks", "defaces", "writes"), weights=(5, 3, 1))
    yield Step(timestamp, random.choice(cast.vandals), verb, body=random.choice(cast.graffiti))
    patroller = random.choice([cast.bot, *cast.gardeners])
    yield Step(timestamp + random.randrange(MINUTE, 80 * MINUTE), patroller, "reverts")


def _aside(timestamp: int, cast: Cast, random: Random) -> Iterator[Step]:
    """A well-meant remark, which stands for days or months until somebody takes it out."""
    aside = random.choice(cast.asides)
    yield Step(timestamp, random.choice(cast.visitors), "remarks", body=aside)
    day = timestamp // DAY + 1 + int(random.expovariate(1 / 45))
    early = day * DAY + random.randrange(6 * 60 * MINUTE, 8 * 60 * MINUTE)
    if early < midnight(cast.last_day):
        yield Step(early, random.choice(cast.gardeners), "prunes", body=aside, summary="no source")


def _bot_round(timestamp: int, cast: Cast, _: Random) -> Iterator[Step]:
    yield Step(timestamp, cast.bot, "tidies", summary="Bot: check links and references")
