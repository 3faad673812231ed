"""The base of everything that is stored."""

from msgspec import Struct


class Fact(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A field at its default is left out of the stored JSON. So a default is only ever an empty
    value (0, "", (), False or None), which no later release can want to change."""
