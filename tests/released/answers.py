"""What a release answers about a campaign, less its wording, which is not promised.

This file and `record.py` run under old releases too, so they use the public API alone."""

from msgspec import to_builtins

WORDING = {
    *("headline", "summary", "steps", "told", "reason", "remarks", "shifts", "command", "lasting", "sheet"),
    *("title", "remark", "way_out", "why_never"),
}


def facts(answer):
    return _without_wording(to_builtins(answer))


def _without_wording(value):
    if isinstance(value, dict):
        return {key: _without_wording(each) for key, each in value.items() if key not in WORDING}
    if isinstance(value, list | tuple):
        return [_without_wording(each) for each in value]
    return value


def at_entry(campaign, number):
    """The table just after an entry as it was then, and that entry as it stands after every correction."""
    return {"status": facts(campaign.status(at=number)), "why": facts(campaign.why(number))}


def at_the_end(campaign):
    return {
        "verify": facts(campaign.verify(outcomes=True)),
        "audit": facts(campaign.audit()),
        "forecast": facts(campaign.forecast("all")),
        "log": [[each.entry, each.verb, each.standing] for each in campaign.log(last=10_000, everything=True)],
    }


def corrections_in(script):
    return [
        line.removeprefix("# then:") for line in script.read_text("utf-8").splitlines() if line.startswith("# then:")
    ]


def as_corrected(campaign, entries):
    """Each of the entries that were there before the corrections, as it now stands, and then the table."""
    return [*(facts(campaign.why(number).now) for number in range(1, entries + 1)), facts(campaign.status())]
