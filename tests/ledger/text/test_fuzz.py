"""Each input gets a result or a refusal."""

import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger as w
from ledger.commands.declaring import catalogue
from ledger.commands.declaring.spelling import quote
from ledger.formats.files.calendar import read_calendar
from ledger.text.typed import lines
from ledger.writing.dice import read_dice
from projections.gametime.calendars import CALENDARS
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, read_duration
from tests.generated_play import new_campaign
from tests.ledger.formats.samples import CALENDAR, OLD_BLOCK, PATHFINDER_BLOCK, ROSTER

many = settings(max_examples=300)


def soup(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=8).map("".join)


@st.composite
def mangled(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        put = draw(
            st.sampled_from(["", "\n", "(", ")", ",", ";", '"', "-", "0", "9" * 30, "²", "\0"]) | st.text(max_size=3)
        )
        text = text[:at] + put + text[at + draw(st.sampled_from([0, 0, 1, 3, 40])) :]
    return text


def fuzz(inputs, check, examples=300):
    """Some inputs must be taken and some refused, or the run has shown nothing."""
    outcomes = set()

    @settings(max_examples=examples)
    @given(inputs)
    def attempt(each):
        try:
            check(each)
        except w.Refusal:
            outcomes.add("refused")
        else:
            outcomes.add("taken")

    attempt()
    assert outcomes == {"refused", "taken"}


def test_dice():
    def check(text):
        dice = read_dice(text)
        assert read_dice(dice.text or dice.bonus) == dice

    fuzz(soup("d", "D", "1", "20", "0", "+", "-", "–", " ", "%", "9" * 5000, "٣"), check)


def test_durations():
    def check(text):
        assert 1 <= read_duration(text) <= 365_250 * DAY

    fuzz(soup("1", "0", "8h", "h", "d", " weeks", ".", "-", " ", "and", "9" * 5000, "٣"), check)


@pytest.mark.parametrize("name", CALENDARS)
def test_times(name):
    calendar = CALENDARS[name]

    def check(text):
        time = read_time(text, calendar, calendar.first_day * DAY, calendar.first_day * DAY + DAY)
        assert read_time(calendar.write(time), calendar, 0, 0) == time

    words = ("1", "31", "4707", "0", " ", "-", ":", ",", "pm", "st", "Rova", "Day", "Shieldmeet", "of", "²", "٣")
    fuzz(soup(*words) | mangled(calendar.write(calendar.first_day * DAY + 600)) | st.just("9:30"), check, 100)


@many
@given(st.lists(st.text(min_size=1).filter(lambda word: word[0] not in "–—"), max_size=4))
def test_a_quoted_word_is_read_back_as_it_was(words):
    assert lines.split(" ".join(map(quote, words))) == words


WORDS = (
    "Ana", "party", "npcs", "3", "-1", "0", "2d6", "8h", "22:00", "potion", "vp=3", "Ana=5", "start", "--", "'", "*",
    "--by", "--for", "--until", "--amount", "--target", "--after", "--days", "--total", "--faces", "--dr", "--at",
    "--json", "--level", "--con", "--vp", "--reason", "--count", "--from", "--to", "--on", "hit", "wp", "9" * 30, "''",
)  # fmt: skip


def test_scripts(game):
    def check(verb_and_words):
        verb, words = verb_and_words
        script = f"init\nadd Ana --level 3 --con 14 --vp 20\nhit Ana 25\n{verb} {' '.join(words)}\nlog --all"
        Path("fuzz.txt").write_text(script, "utf-8")
        result = game.attempt("run fuzz.txt --dry-run")
        assert (result.code, bool(result.err)) in ((0, False), (1, True))
        if result.code:
            raise w.Refusal(result.err)

    verbs = st.sampled_from([verb for kind in catalogue.requests() for verb in catalogue.spellings(kind)])
    fuzz(st.tuples(verbs, st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=5)), check, 400)


@pytest.mark.parametrize("sample", [PATHFINDER_BLOCK, OLD_BLOCK, ROSTER], ids=["pathfinder", "3.5", "roster"])
def test_imports(sample):
    def check(text):
        assert campaign.record(w.Import(text), dry_run=True).changes

    with new_campaign("bloodied") as campaign:
        fuzz(mangled(sample), check)


def test_calendars():
    def check(text):
        calendar = read_calendar(text, "fuzz.json")
        assert calendar.day_number(*calendar.date(calendar.first_day)) == calendar.first_day

    fuzz(mangled(CALENDAR), check)


def test_exports():
    with new_campaign("bloodied") as campaign:
        campaign.export(backup := io.BytesIO())
        verdict = campaign.verify()

    def check(text):
        with tempfile.TemporaryDirectory() as folder:
            try:
                with w.Campaign.restore(Path(folder, "c.db"), io.BytesIO(text.encode())) as restored:
                    assert restored.verify() == verdict
            except w.LedgerError as error:
                assert not list(Path(folder).iterdir())
                raise w.Refusal(error.message) from None

    fuzz(mangled(backup.getvalue().decode()), check, 150)
