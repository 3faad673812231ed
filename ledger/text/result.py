"""What a line is answered with."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, json

from projections.refusal import Refusal


class Answer(Struct):
    view: Any  # what is shown as JSON
    render: Callable[[Any], list[str]]
    entry: int | None = None  # the one that was written
    failure: Refusal | None = None  # to be raised once the rest has been shown

    def text(self, as_json: bool = False) -> str:
        return json.encode(self.view).decode() if as_json else "\n".join(self.render(self.view))
