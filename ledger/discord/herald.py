"""What the channel is told: new entries, whose turn it is, and who owes a check. All of it is what players may see."""

import re
from collections import Counter

from ledger.discord.messages import LONGEST_LABEL, Button, Message, cut, packed, plain
from ledger.discord.seating import ChatTable
from ledger.table.keys import digest
from ledger.table.table import in_letters
from ledger.text import layout
from ledger.text.shown.accounts import body
from projections.views.accounts import Account
from projections.views.sight import PlayersStatus
from projections.views.status import CharacterStatus, Owed

_MOST_CAUGHT_UP = 30  # entries
_MOST_LINES = 15  # of one entry
_MOST_ACTIONS = 9


def mark_of(*parts: object) -> str:
    """For a button's id, which is short, and which any member can read."""
    return in_letters(digest(repr(parts)))


def turn_mark(status: PlayersStatus) -> str:
    return mark_of(status.combat.number, status.combat.round, whose_turn(status)) if status.combat else ""


def whose_turn(status: PlayersStatus) -> str | None:
    """None for someone hidden, or who has left the fight."""
    combat = status.combat
    return combat.turn if combat and any(each.name == combat.turn for each in combat.order) else None


def due(c: CharacterStatus) -> list[tuple[str, Owed]]:
    """Each check that they should roll now, with its mark."""
    return [(mark_of(c.id, owed.check, owed.dc), owed) for owed in c.owes if not owed.rolled_this_round]


def gather(table: ChatTable) -> None:
    """Puts what is new in the outbox. With the table held."""
    binding, status = table.binding, table.as_players_see_it()
    owed = [mark for c in status.characters for mark, _ in due(c)]
    if binding.outbox or (binding.told, binding.turn, binding.prompted) == (status.entry, turn_mark(status), owed):
        return
    layout.use(layout.Layout())
    first = max(binding.told, status.entry - _MOST_CAUGHT_UP) + 1
    news = [table.campaign.news(entry, asker=table.anyone) for entry in range(first, status.entry + 1)]
    accounts = [account for account in news if account]
    lines = ["Much has happened. This is the end of it."] if first > binding.told + 1 else []
    lines += [line for account in accounts for line in _lines(account)]
    messages = [Message(text) for text in packed(lines)]
    messages += [_to_the_gm(table, account) for account in accounts if account.verb == "dispute"]
    unprompted = Counter(owed) - Counter(binding.prompted)
    if turn_mark(status) not in ("", binding.turn):
        messages += _turn(table, after_a_player=_is_a_players(table, status.entry))
        # What they have left unrolled may be far up the channel by now.
        unprompted |= Counter(mark for c in status.characters if c.name == whose_turn(status) for mark, _ in due(c))
    messages += _prompts(table, unprompted)
    binding.outbox, binding.told, binding.turn, binding.prompted = messages, status.entry, turn_mark(status), owed
    table.note.save()


def _lines(account: Account) -> list[str]:
    details = [re.sub(" {2,}", " · ", line.strip()) for line in body(account)]
    if account.verb == "next" and not details:
        return []
    more = [f"… and {len(details) - _MOST_LINES} more lines."] if len(details) > _MOST_LINES else []
    return [
        f"`#{account.entry}` **{plain(account.headline)}**",
        *(f"> {plain(it)}" for it in details[:_MOST_LINES] + more),
    ]


def _to_the_gm(table: ChatTable, dispute: Account) -> Message:
    gm, entry = table.binding.gm, dispute.entry
    return Message(f"<@{gm}>, read the dispute with `/gm why {entry}`, and rule with `/gm resolve {entry} TEXT`.", gm)


def _prompts(table: ChatTable, new: Counter[str]) -> list[Message]:
    messages = []
    for c in table.as_players_see_it().characters:
        for mark, owed in due(c):
            if new[mark]:
                new[mark] -= 1
                member = table.player_of(c.id) or table.binding.gm
                said = plain(f"{c.name} owes a {owed.title}: d20{owed.bonus:+} against DC {owed.dc}.")
                messages.append(Message(f"<@{member}> {said}", member, [Button("Roll it", f"check:{mark}", True)]))
    return messages


def _is_a_players(table: ChatTable, entry: int) -> bool:
    """A turn that passes to someone hidden is in no account of the players'."""
    return table.campaign.heading(entry).author in [c.name for c in table.as_players_see_it().characters]


def _turn(table: ChatTable, *, after_a_player: bool) -> list[Message]:
    status, gm = table.as_players_see_it(), table.binding.gm
    assert status.combat
    name, mark, round_ = whose_turn(status), turn_mark(status), status.combat.round
    if name is None:
        return [Message(f"<@{gm}>, it is over to you.", gm)] if after_a_player else []
    said = f"{f'Round {round_}' if round_ else 'Surprise round'}: it is **{plain(name)}**'s turn."
    end = Button("End the turn", f"next:{mark}")
    own = next((c for c in status.characters if c.name == name), None)
    member = table.player_of(own.id) if own else None
    if own is None or member is None:
        return [Message(f"<@{gm}> {said}", gm, [end]) if after_a_player else Message(said, None, [end])]
    actions = table.campaign.sheet(asker=table.asker(own.id)).characters[0].actions
    is_down = "dead" in own.conditions or "unconscious" in own.conditions
    titles = [] if is_down else [each.title for each in sorted(actions, key=lambda each: not each.routine)]
    buttons = [Button(cut(it, LONGEST_LABEL), f"act:{mark}:{mark_of(it)}", True) for it in titles[:_MOST_ACTIONS]]
    more = " There are more actions under /do." if len(titles) > _MOST_ACTIONS else ""
    return [Message(f"<@{member}> {said}{more}", member, [*buttons, end])]
