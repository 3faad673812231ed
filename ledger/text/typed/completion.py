"""What Tab offers, in bash, zsh and fish and in `wounds shell`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from msgspec import Struct

from ledger.campaign import Campaign
from ledger.commands.declaring.declaration import Field
from ledger.writing import limits
from projections.refusal import LedgerError
from projections.rulesets import RULE_SETS
from projections.stored.sheet import USUAL_TYPES
from projections.words import name_key

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
_ON_CAMPAIGN = (
    "character",
    "entry-or-character",
    "targets",
    "initiatives",
    "feat",
    "option",
    "effect",
    "counter",
    "action",
    "encounter",
    "retired",
    "creature",
)


class Completing(Struct):
    """What completion needs from whoever asked for it."""

    campaign: Callable[[str | None], Campaign]  # given what -c names
    shell: str = ""  # none at our own prompt


def for_field(field: Field) -> Completer | None:
    if not (field.choices or field.kind == "type" or field.kind in _ON_CAMPAIGN):
        return None

    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        root = ctx.find_root()
        asking: Completing = root.obj
        try:
            words = _offered(field, lambda: asking.campaign(root.params.get("campaign")))
        except LedgerError:
            return []
        return _fitting(words, typed, asking.shell)

    return complete


def _offered(field: Field, campaign: Callable[[], Campaign]) -> Iterable[str]:
    if field.choices:
        return field.choices
    if field.kind == "type":
        return [kind.replace(" ", "-") for kind in USUAL_TYPES]
    if field.kind == "creature":
        return _creatures(campaign)
    if field.kind == "encounter":
        return [each.name for each in campaign().encounters().encounters]
    if field.kind == "retired":
        return [c.name for c in campaign().status(retired=True).characters]
    now = campaign().status()
    if field.kind == "feat":
        return [feat.name.replace(" ", "-") for feat in RULE_SETS[now.rules].feats]
    if field.kind == "effect":
        rules = [each.rule.partition(".") for each in campaign().rules().statements]
        known = [name for group, _, name in rules if group in ("known", "defined")]
        return dict.fromkeys([*known, *(effect.name for c in now.characters for effect in c.effects)])
    if field.kind == "action":
        return dict.fromkeys(title for c in now.characters for title in c.actions)
    if field.kind == "counter":
        return dict.fromkeys(name for c in now.characters for name in c.uses)
    if field.kind == "option":
        return [f"{name}=" for name in now.options]
    names = [c.name for c in now.characters]
    return [*names, *limits.GROUPS] if field.kind in ("targets", "initiatives") else names


def _creatures(campaign: Callable[[], Campaign]) -> Iterable[str]:
    """The bestiary needs no campaign."""
    from ledger.bestiary import Bestiary

    found = [each.name for each in Bestiary().list().creatures]
    with suppress(LedgerError):
        found += [c.name for c in campaign().status().characters]
    return dict.fromkeys(found)


def _fitting(words: Iterable[str], typed: str, shell: str) -> list[str]:
    """Spaces do not count in a name, so none is offered: the word then needs no quotes."""
    done, comma, begun = typed.rpartition(",")
    found = [word.replace(" ", "") for word in words if name_key(word).startswith(name_key(begun))]
    if shell:
        # These shells compare letter for letter: zsh would erase `a` for Ana and all, and fish not see `eo` in Éowyn.
        found = [_as_begun(word, begun) for word in found]
    found = [done + comma + word for word in found]
    if shell == "bash":
        # The other shells quote what they insert. Two backslashes, since click's script reads one away.
        return [re.sub(r"([^\w,./-])", r"\\\\\1", word) for word in found]
    return found


def _as_begun(word: str, begun: str) -> str:
    """The word, with its first letters as they were typed."""
    for length in range(len(word) + 1):
        if name_key(begun + word[length:]) == name_key(word):
            return begun + word[length:]
    return word
