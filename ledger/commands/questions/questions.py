"""The verbs that read a campaign and write nothing."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ledger.commands.declaring.declaration import Excepting, Name, Request, argument, flag, implied
from ledger.writing.lookup import Targets
from projections.stored.entries import Setting

Only = Annotated[Targets | None, argument("targets", "Default: everyone in play.")]
_SUBJECTS = ("vp", "wp", "dp", "hp", "nonlethal", "rest", "second-wind")


class Question(Request, frozen=True):
    """Each is answered by one call on `Campaign`."""


class ShowStatus(Question, frozen=True, tag="status"):
    """Show the pools, conditions and turn order.

    For one character it shows their sheet too."""

    _examples = ("status", "status party --at 12", 'status --on "Day 2 09:00"')

    targets: Only = None
    excepting: Excepting = None
    at: Annotated[int | None, flag("entry", "As the table saw it just after this entry.")] = None
    on: Annotated[str | None, flag("time", "At this game time, with every correction.")] = None
    retired: Annotated[bool, flag("switch", "Show the retired, in place of those in play.")] = False
    players: Annotated[bool, flag("switch", "As the players see it, for pasting into a chat.")] = False


class ShowSheet(Question, frozen=True, tag="sheet"):
    """Show whole sheets: AC and saves as they stand, what moves them, and actions."""

    _examples = ("sheet wyvern", "sheet party")
    _section = "Characters"

    targets: Only = None
    excepting: Excepting = None


class ShowLog(Question, frozen=True, tag="log"):
    """Show the newest entries, with their results."""

    _examples = ("log", "log ana --kind crit --last 5", "log --search rafters --session 3")

    targets: Annotated[Targets | None, argument("targets", "Default: everyone. It finds the retired too.")] = None
    excepting: Excepting = None
    last: Annotated[int, flag("number", "How many. Default 20.")] = 20
    kind: Annotated[str | None, flag("text", "Only entries of this verb.", shown_as="VERB")] = None
    since: Annotated[str | None, flag("time", 'Only from this game time on, such as "3 weeks ago".')] = None
    everything: Annotated[bool, flag("switch", "Also what was undone, voided or replaced.", "--all")] = False
    by: Annotated[str | None, flag("character", "Only what they dealt or cast.")] = None
    search: Annotated[str | None, flag("text", "Only entries whose headline, command, note or reason has it.")] = None
    until: Annotated[str | None, flag("time", "Only up to this game time.")] = None
    session: Annotated[int | None, flag("number", "Only this session.")] = None
    before: Annotated[int | None, flag("entry", "Only what comes before this entry.")] = None
    players: Annotated[bool, flag("switch", "As the party saw it, for pasting into a chat.")] = False


class Why(Question, frozen=True, tag="why"):
    """Explain an entry, or a character's present value.

    For an entry it shows each step from the dice to the pools with its rule, who recorded it, and its disputes and
    corrections."""

    _examples = ("why 7", "why ana wp", "why ana rest")

    what: Annotated[
        int | str, argument("entry-or-character", "An entry's number, or a character.", shown_as="ENTRY_OR_NAME")
    ]
    subject: Annotated[
        str | None,
        argument(
            "choice",
            "For a character: a pool such as wp or hp, rest, second-wind or a condition.",
            shown_as="SUBJECT",
            choices=_SUBJECTS,
            takes_the_rest=True,
        ),
    ] = None


class ShowReplay(Question, frozen=True, tag="replay"):
    """Go through a fight blow by blow."""

    _examples = ("replay", "replay --from 5 --to 12 --step", "replay --combat 2 --html fight.html")

    combat: Annotated[int | None, flag("number", "Counting from 1. Default: the last.")] = None
    first: Annotated[int | None, flag("entry", "The first entry.", "--from")] = None
    last: Annotated[int | None, flag("entry", "The last entry.", "--to")] = None
    step: Annotated[bool, flag("switch", "One entry at a time, with the arrow keys.")] = False
    html: Annotated[str | None, flag("path", "Write one self-contained page.")] = None

    def _reaches_outside(self) -> bool:
        return self.step or self.html is not None


class ShowRecap(Question, frozen=True, tag="recap"):
    """Sum up a session, for you or for the players."""

    _examples = ("recap", "recap --session 3 --players --format markdown")

    session: Annotated[
        int | Literal["all"] | None,
        flag("number-or-all", "Default: the newest. all is the whole campaign.", shown_as="N|all"),
    ] = None
    players: Annotated[bool, flag("switch", "Leave out notes, secrets, the hidden and NPCs' numbers.")] = False
    format: Annotated[
        str, flag("choice", "Default text.", shown_as="text|markdown|html", choices=("text", "markdown", "html"))
    ] = "text"


class ShowEncounters(Question, frozen=True, tag="encounters"):
    """List those who wait, by encounter."""

    _examples = ("encounters",)
    _section = "Characters"


class ShowAudit(Question, frozen=True, tag="audit"):
    """List overrides, corrections, disputes, and stranded and doubtful entries."""

    _examples = ("audit",)


class ShowWhatIf(Question, frozen=True, tag="what-if"):
    """Show what would differ had an option always been so."""

    _examples = ("what-if conscious_dc=below-zero",)

    option: Annotated[str, argument("option", "One of those that the rules list.")]
    value: Annotated[Setting, implied("text", "The value to suppose.", joined_to="option", shown_as="VALUE")]


class ShowForecast(Question, frozen=True, tag="forecast"):
    """Show when each character would be whole.

    For ordinary days, bed and care, it gives the fewest days of downtime that leave every pool full."""

    _examples = ("forecast",)
    _section = "Time"

    targets: Annotated[Targets, argument("targets", "Default: the party.")] = "party"
    excepting: Excepting = None


class ShowRules(Question, frozen=True, tag="rules"):
    """Show the rules in force, with rulings and options marked."""

    _examples = ("rules",)
    _section = "Campaign"


class Expect(Question, frozen=True, tag="expect"):
    """Check the ledger against a paper sheet.

    It is refused unless every fact holds. The values are vp, wp, dp and hp, each also with _max, and temp,
    nonlethal, con_damage, second_winds, level and nights."""

    _examples = ("expect ana vp=2 wp=-1 +bloodied -dead",)
    _section = "Campaign"
    _arguments_may_start_with_a_dash = True

    name: Name
    facts: Annotated[
        Sequence[str], argument("text", "+CONDITION, -CONDITION, owes=CHECK or VALUE=N.", shown_as="FACT", repeats=True)
    ]


class Verify(Question, frozen=True, tag="verify"):
    """Check the whole store, and print the newest hash."""

    _examples = ("verify", "verify --hash 3f9a1c07 --outcomes")
    _section = "Campaign"

    hash: Annotated[
        str | None, flag("text", "A hash noted earlier, which some entry must still have.", shown_as="HASH")
    ] = None
    outcomes: Annotated[
        bool, flag("switch", "Work every entry out again, and list those whose result is not the stored one.")
    ] = False
