"""What Tab offers, in bash, zsh and fish and in `wounds shell`."""

import os
import re
from collections.abc import Callable, Iterable

import click

from ledger.campaign import Campaign
from ledger.writing import limits
from projections.refusal import LedgerError
from projections.rules.healing import SOURCES
from projections.rulesets import RULE_SETS
from projections.sheet import SIZES, USUAL_CONDITIONS, USUAL_TYPES
from projections.words import name_key

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _offering(words: Callable[[Campaign], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        root = ctx.find_root()
        root.obj.location = root.params.get("campaign") or root.obj.location
        try:
            return _fitting(words(root.obj.campaign), typed)
        except LedgerError:
            return []

    return complete


def among(words: Iterable[str]) -> Completer:
    return lambda _, __, typed: _fitting(words, typed)


def _fitting(words: Iterable[str], typed: str) -> list[str]:
    """Spaces do not count in a name, so none is offered: the word then needs no quotes."""
    done, comma, begun = typed.rpartition(",")
    found = [word.replace(" ", "") for word in words if name_key(word).startswith(name_key(begun))]
    shell = os.environ.get("_WOUNDS_COMPLETE", "")
    if shell:
        # These shells compare letter for letter: zsh would erase `a` for Ana and all, and fish not see `eo` in Éowyn.
        found = [_as_begun(word, begun) for word in found]
    found = [done + comma + word for word in found]
    if shell.startswith("bash"):
        # The other shells quote what they insert. Two backslashes, since click's script reads one away.
        return [re.sub(r"([^\w,./-])", r"\\\\\1", word) for word in found]
    return found


def _as_begun(word: str, begun: str) -> str:
    """The word, with its first letters as they were typed."""
    key = name_key(word)
    return next((begun + word[i:] for i in range(len(word) + 1) if name_key(begun + word[i:]) == key), word)


def _names(campaign: Campaign) -> list[str]:
    return [c.name for c in campaign.status().characters]


names = _offering(_names)
targets = _offering(lambda campaign: [*_names(campaign), *limits.GROUPS])
feats = _offering(lambda campaign: [feat.name.replace(" ", "-") for feat in RULE_SETS[campaign.status().rules].feats])
options = _offering(lambda campaign: [f"{name}=" for name in campaign.status().options])
sources = among(SOURCES)
types = among([kind.replace(" ", "-") for kind in USUAL_TYPES])
sizes = among(SIZES)
conditions = among(USUAL_CONDITIONS)
