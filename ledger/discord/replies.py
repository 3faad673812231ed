"""The private answer to each command and each press. All of it may block, so none of it runs on the event loop."""

from msgspec.structs import replace

from ledger.access import Player, as_typed
from ledger.commands.declaring.command import Command
from ledger.commands.play.checks import Check
from ledger.commands.play.combat import Next
from ledger.commands.play.doing import Do
from ledger.discord import herald
from ledger.discord.messages import MOST_CHOICES, Menu, Message, as_in_a_terminal, plain
from ledger.discord.seating import Asked, ChatTable, beginning_with
from ledger.text import answers, box, errors
from ledger.text.shown import accounts, history, sheets
from ledger.text.typed.offers import offers_for
from ledger.text.typed.verbs import HelpWanted
from projections.refusal import LedgerError, Refusal
from projections.views.sheets import ActionStatus

_PLACE, _GM = "Discord", "GM"


def gm(table: ChatTable, asked: Asked, typed: str) -> list[Message]:
    with table.for_the_gm(asked):
        seen, line = max(table.binding.told, table.gms_newest), None
    try:
        line = box.read(typed, _PLACE)
        if box.takes_long(line):
            with table.aside() as campaign:
                return as_in_a_terminal(answers.answer(campaign, line, None).text(line.as_json))
        with table.held() as campaign:
            answer = box.answer(campaign, replace(line, author=line.author or _GM), _PLACE, seen, asked.token)
            table.gms_newest = answer.entry or table.gms_newest
        return as_in_a_terminal(answer.text(line.as_json))
    except HelpWanted as wanted:
        return as_in_a_terminal(wanted.text)
    except LedgerError as error:
        return as_in_a_terminal(errors.complaint(error, line))


def record(table: ChatTable, asked: Asked, command: Command) -> list[Message]:
    """For a player."""
    with table.for_a_player(asked) as (asker, own):
        return _recorded(table, asked, replace(command, doers=own.name) if isinstance(command, Do) else command, asker)


def sheet(table: ChatTable, asked: Asked) -> list[Message]:
    with table.for_a_player(asked) as (asker, _):
        return as_in_a_terminal("\n".join(sheets.sheets(table.campaign.sheet(asker=asker))))


def why(table: ChatTable, asked: Asked, entry: int) -> list[Message]:
    with table.for_a_player(asked) as (asker, _):
        return as_in_a_terminal("\n".join(history.explanation(table.campaign.why(entry, asker=asker))))


def press(table: ChatTable, asked: Asked, button: str, chosen: list[str]) -> list[Message]:
    kind, mark, action = [*button.split(":"), "", ""][:3]
    with table.held(for_a_player=asked.member != table.binding.gm):
        table.catch_up()
        table.require_the_channel(asked)
        if kind == "check":
            return _roll(table, asked, mark)
        if mark != herald.turn_mark(table.as_players_see_it()):
            raise _stale("That turn is over")
        if kind == "next" and asked.member == table.binding.gm:
            return _recorded(table, asked, Next(), None)
    with table.for_a_player(asked) as (asker, own):
        combat = table.as_players_see_it().combat
        if combat is None or combat.turn != own.name:
            raise Refusal("That button is for whoever's turn it is, or for the GM.", code="forbidden")
        if kind == "next":
            return _recorded(table, asked, Next(), asker)
        actions = table.campaign.sheet(asker=asker).characters[0].actions
        found = next((each for each in actions if herald.mark_of(each.title) == action), None)
        if found is None:
            raise _stale("You no longer have that action")
        if table.has_acted(asker):
            raise Refusal("You have acted this turn. If you may act again, use /do.", code="stale")
        if kind == "act":
            return [_menu(table, own.name, found, f"aim:{mark}:{action}")]
        if table.campaign.recorded_with(asked.token, asker=asker):
            raise _stale("You have used that menu")
        return _recorded(table, asked, Do(own.name, found.title, chosen), asker)


def _stale(why: str) -> Refusal:
    return Refusal(f"{why}, so nothing was done.", code="stale")


def _recorded(table: ChatTable, asked: Asked, command: Command, asker: Player | None) -> list[Message]:
    # What a button does was judged as things stood.
    seen = table.as_players_see_it().entry if isinstance(command, Next | Check) else None
    told = table.campaign.record(
        command, author=_GM, typed=as_typed(command), seen=seen, asker=asker, token=asked.token
    )
    if asker is None:
        table.gms_newest = told.entry
    return as_in_a_terminal("\n".join(accounts.heading(told) + accounts.body(told)))


def _roll(table: ChatTable, asked: Asked, mark: str) -> list[Message]:
    party = table.as_players_see_it().characters
    own, owed = next(((c, owed) for c in party for its, owed in herald.due(c) if its == mark), (None, None))
    if own is None or owed is None:
        raise _stale("That check is no longer owed, or has a newer button")
    if asked.member not in (table.player_of(own.id), table.binding.gm):
        raise Refusal(f"Only {own.name}'s player or the GM may roll that.", code="forbidden")
    player = table.asker(own.id)
    if any(table.campaign.recorded_with(asked.token, asker=each) for each in (player, None)):
        raise _stale("That check has been rolled")
    if asked.member == table.player_of(own.id):
        reply = _recorded(table, asked, Check(own.name, against=owed.check), player)
    else:
        # Players may have another name for it.
        real = table.campaign.character(own.name).owes[own.owes.index(owed)]
        reply = _recorded(table, asked, Check(own.name, against=real.check), None)
    # The next one may be just like it, and needs a button of its own.
    if mark in table.binding.prompted:
        table.binding.prompted.remove(mark)
    return reply


def _menu(table: ChatTable, doer: str, action: ActionStatus, its_id: str) -> Message:
    names = _in_view(table, doer, foes_first=action.harms)
    more = " Not everyone fits here: /do takes any name." if len(names) > MOST_CHOICES else ""
    said = f"**{plain(action.title, 100)}**: {plain(action.text, 400)}\nChoose on whom.{more}"
    return Message(said, menu=Menu(its_id, names[:MOST_CHOICES], action.is_a_burst))


def _in_view(table: ChatTable, doer: str, *, foes_first: bool) -> list[str]:
    status = table.as_players_see_it()
    foes = [
        each.name
        for each in sorted(status.others, key=lambda each: each.health == "down")
        if "dead" not in each.conditions
    ]
    party = [each.name for each in status.characters if each.name != doer]
    return [*foes, *party, doer] if foes_first else [doer, *party, *foes]


def lines(table: ChatTable, asked: Asked, typed: str) -> list[str]:
    with table.for_the_gm(asked) as campaign:
        before, space, _ = typed.rpartition(" ")
        found = [before + space + each.word for each in offers_for(typed, lambda: campaign) if not each.is_any_file]
    # Enter sends the first, so that must be what was typed.
    return [typed, *found]


def heroes(table: ChatTable, asked: Asked, typed: str) -> list[str]:
    with table.for_the_gm(asked):
        return beginning_with([c.name for c in table.as_players_see_it().characters], typed)


def titles(table: ChatTable, asked: Asked, typed: str) -> list[str]:
    with table.for_a_player(asked) as (_, own):
        return beginning_with(own.actions, typed)


def targets(table: ChatTable, asked: Asked, typed: str) -> list[str]:
    with table.for_a_player(asked) as (_, own):
        return beginning_with(_in_view(table, own.name, foes_first=True), typed)
