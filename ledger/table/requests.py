"""What players have asked the GM for. It moves everyone's clock, so they cannot record it themselves."""

import os

KINDS = {"second-wind": "a second wind", "rest": "a night's rest"}


class Requests:
    def __init__(self) -> None:
        self.open: dict[str, str] = {}  # the verb, by character
        self.declined: dict[str, str] = {}
        self.edition = ""

    def ask(self, who: str, verb: str) -> None:
        self.close(who)
        self.open[who] = verb

    def close(self, who: str, *, declined: bool = False) -> None:
        verb = self.open.pop(who, None)
        self.declined.pop(who, None)
        if verb and declined:
            self.declined[who] = verb
        self.edition = os.urandom(4).hex()
