"""Asking the routes as the GM or as a player, with no browser."""

from ledger.table.keys import Keys


def as_gm():
    return {"Authorization": f"Bearer {Keys().gm()}"}


def as_player(table, name):
    [key] = [seat.key for seat in table.seats() if seat.name == name]
    return {"Authorization": f"Bearer {key}"}
