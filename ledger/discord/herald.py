"""What the channel is told: new entries, whose turn it is, and who owes a check. It asks only as a player would."""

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
    combat = status.combat
    return mark_of(combat.number, combat.round, combat.turn) if combat and combat.turn else ""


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
    messages += _prompts(table, Counter(owed) - Counter(binding.prompted))
    if turn_mark(status) not in ("", binding.turn):
        messages.append(_turn(table, after_a_player=any(each.author != "the GM" for each in accounts)))
    binding.outbox, binding.told, binding.turn, binding.prompted = messages, status.entry, turn_mark(status), owed
    table.note.save()


def _lines(account: Account) -> list[str]:
    details = [" ".join(line.split()) for line in body(account)]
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


def _turn(table: ChatTable, *, after_a_player: bool) -> Message:
    status = table.as_players_see_it()
    assert status.combat and status.combat.turn
    combat, mark = status.combat, turn_mark(status)
    said = (
        f"{f'Round {combat.round}' if combat.round else 'Surprise round'}: it is **{plain(combat.turn or '')}**'s turn."
    )
    end = Button("End the turn", f"next:{mark}")
    own = next((c for c in status.characters if c.name == combat.turn), None)
    member = table.player_of(own.id) if own else None
    if own is None or member is None:
        gm = table.binding.gm
        return Message(f"<@{gm}> {said}", gm, [end]) if after_a_player else Message(said, None, [end])
    actions = table.campaign.sheet(asker=table.asker(own.id)).characters[0].actions
    is_down = "dead" in own.conditions or "unconscious" in own.conditions
    titles = [] if is_down else [each.title for each in sorted(actions, key=lambda each: not each.routine)]
    buttons = [Button(cut(it, LONGEST_LABEL), f"act:{mark}:{mark_of(it)}", True) for it in titles[:_MOST_ACTIONS]]
    more = " There are more actions under /do." if len(titles) > _MOST_ACTIONS else ""
    return Message(f"<@{member}> {said}{more}", member, [*buttons, end])
