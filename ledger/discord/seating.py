"""Which channel the campaign is played in, who sits where, and how far the channel has been told."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from ledger.access import Player
from ledger.campaign import Campaign
from ledger.discord.messages import Message, plain
from ledger.table.notes import Note
from ledger.table.table import Table
from ledger.writing import lookup
from projections.refusal import Refusal
from projections.views.status import CharacterStatus
from projections.words import name_key


class Binding(Struct):
    server: int = 0
    channel: int = 0
    gm: int = 0
    seats: dict[str, int] = {}  # each character's player
    tracker: int = 0  # the pinned message
    told: int = 0  # the newest entry that the channel has heard of
    turn: str = ""  # that was last announced
    prompted: list[str] = []  # the owed checks that have a button
    outbox: list[Message] = []  # so that what could not be sent is not lost


class Asked(Struct, frozen=True):
    """Who asked, and where."""

    member: int
    server: int
    channel: int
    token: str


class ChatTable(Table):
    def __init__(self, campaign: Campaign, *, foe_health: bool = True) -> None:
        super().__init__(campaign, foe_health=foe_health)
        self._bound_to = campaign.identity
        self.note = Note("discord", self._bound_to, Binding)
        self.gms_newest = 0  # the last entry that the GM wrote here

    @property
    def binding(self) -> Binding:
        return self.note.value

    def forget(self) -> None:
        self.note.value = Binding()
        self.note.save()

    def catch_up(self) -> None:
        """With the table held."""
        self.edition()
        if self.identity != self._bound_to:
            self._bound_to, self.note = self.identity, Note("discord", self.identity, Binding)

    def start(self, asked: Asked) -> list[Message]:
        with self.held() as campaign:
            self.catch_up()
            old = self.binding
            # Whoever can add the bot to a server of their own must not become the GM by it.
            if old.server not in (0, asked.server):
                raise Refusal("This campaign is played in another server. To move it, run: wounds discord --forget")
            if (old.channel, old.gm) != (asked.channel, asked.member):
                welcome = Message(f"The campaign is now played here, and <@{asked.member}> is its GM.")
                new = Binding(asked.server, asked.channel, asked.member, old.seats, told=campaign.newest)
                new.outbox, new.tracker = [welcome], old.tracker if old.channel == asked.channel else 0
                self.note.value = new
                self.note.save()
        return [Message("You are the GM. Give each player a character with /table seat, and play with /gm.")]

    def seat(self, asked: Asked, member: int, name: str | None) -> list[Message]:
        with self.for_the_gm(asked) as campaign:
            seats = {who: player for who, player in self.binding.seats.items() if player != member}
            said = f"<@{member}> has no seat now."
            if name is not None:
                c = campaign.character(name)
                if self.hero(c.id) is None:
                    raise Refusal(f"{c.name} is not a party member whom the players can see.")
                seats[c.id], said = member, f"<@{member}> plays {plain(c.name)}."
                combat = self.as_players_see_it().combat
                if combat and combat.turn == c.name:
                    # So that it is announced again, to them.
                    self.binding.turn = ""
                self.binding.outbox.append(Message(f"{said} Use /do to act, and /me for your sheet.", member))
            unseated = [
                f"<@{it}> has no seat now." for it in self.binding.seats.values() if it not in (member, *seats.values())
            ]
            unplayed = [
                f"Nobody plays {plain(it.name)} now."
                for who in self.binding.seats.keys() - seats.keys()
                if (it := self.hero(who))
            ]
            self.binding.seats = seats
            self.note.save()
        return [Message(" ".join([said, *unseated, *unplayed]))]

    def hero(self, who: str) -> CharacterStatus | None:
        return next((c for c in self.as_players_see_it().characters if c.id == who), None)

    def player_of(self, who: str) -> int | None:
        return self.binding.seats.get(who)

    def require_the_channel(self, asked: Asked) -> None:
        if not self.binding.channel:
            raise Refusal("No table has been started. Whoever may manage this server starts one with /table start.")
        if asked.channel != self.binding.channel:
            raise Refusal("The campaign is played in another channel.")

    @contextmanager
    def for_the_gm(self, asked: Asked) -> Iterator[Campaign]:
        with self.held() as campaign:
            self.catch_up()
            self.require_the_channel(asked)
            if asked.member != self.binding.gm:
                raise Refusal("Only the GM may do that.", code="forbidden")
            yield campaign

    @contextmanager
    def for_a_player(self, asked: Asked) -> Iterator[tuple[Player, CharacterStatus]]:
        with self.held(for_a_player=True):
            self.catch_up()
            self.require_the_channel(asked)
            who = next((who for who, player in self.binding.seats.items() if player == asked.member), None)
            if who is None and asked.member == self.binding.gm:
                raise Refusal("That is for players. As the GM, type it after /gm.")
            if who is None:
                raise Refusal("You have no character here. The GM gives you one with /table seat.", code="forbidden")
            asker, own = self.asker(who), self.hero(who)
            assert asker and own
            yield asker, own


def beginning_with(names: list[str], typed: str) -> list[str]:
    """Each is all that was typed, with the name after its last comma finished."""
    done, comma, begun = typed.rpartition(",")
    chosen = {name_key(each) for each in lookup.words_of(done)} if done.strip() else set()
    return [done + comma + name for name in names if name_key(begun) in name_key(name) and name_key(name) not in chosen]
