"""The log, explanations, replays and audits."""

from msgspec.structs import replace

from ledger.commands.declaring.spelling import advice_line
from ledger.text.layout import style, wrap
from ledger.text.shown.accounts import (
    DEEPER,
    INDENT,
    attack_lines,
    body,
    heading,
    note_and_override,
    omissions,
    results,
    step_text,
)
from ledger.text.shown.status import table
from projections.refusal import advise, advise_with_blanks
from projections.views.accounts import Account
from projections.views.recap import Recap
from projections.views.reports import Audit, Explanation, Frame, Log, Provenance, Replay, Verdict, WhatIf
from projections.views.steps import Reason
from projections.words import listed


def log(accounts: list[Account]) -> list[str]:
    lines = []
    for account in accounts:
        lines += heading(account) + body(account) + note_and_override(account)
        lines += [line for told in account.told[:12] for line in wrap(f"{INDENT}At the time, ", told)]
    return lines


def log_page(page: Log) -> list[str]:
    if not page.entries:
        return ["No entry fits."]
    lines = log(page.entries)
    if page.more:
        lines.append(
            style(
                f"Earlier entries are left out. To see more, give --last N or --before {page.entries[0].entry}.",
                dim=True,
            )
        )
    return lines


def _byline(account: Account) -> list[str]:
    when = account.recorded.replace("T", " ").replace("Z", " UTC")
    typed = f", as: {account.command}" if account.command else ""
    return wrap(INDENT, f"Recorded by {account.author}, {when}{typed}", len(DEEPER))


def _steps(steps: list[Reason], indent: str = INDENT) -> list[str]:
    lines, name = [], ""
    several = len({step.name for step in steps}) > 1
    for step in steps:
        if several and step.name != name:
            lines.append(indent + style(step.name or "Everyone", bold=True))
        name = step.name
        source = style(f"[{step.source}: {step.rule}]", dim=True)
        lines += wrap(f"{indent}  - " if several else f"{indent}- ", f"{step_text(step)}  {source}")
    return lines


def _worked(account: Account) -> list[str]:
    is_a_players = not account.command
    return [
        *_byline(account),
        *attack_lines(account.attacks if is_a_players else []),
        *note_and_override(account),
        *_steps(account.steps),
        *results(account.changes, [], idle="" if is_a_players and account.verb == "do" else "no change"),
        *(line for sight in account.sights for line in wrap(INDENT, sight)),
        *omissions("Skipped", account.skipped),
        *omissions("Stranded", account.stranded),
        *(line for told in account.told for line in wrap(f"{INDENT}Afterwards, ", told)),
    ]


def _rules(steps: list[Reason]) -> list[str]:
    used = {step.rule: step for step in steps if step.text != step.statement}
    lines = [
        line
        for step in used.values()
        for line in wrap(INDENT, f"{step.rule} ({step.source}): {step.statement}", len(DEEPER))
    ]
    return ["", style("The rules behind it", bold=True), *lines] if lines else []


def _apart(first: Account, now: Account | None) -> Account:
    """Of a blow on many, only those for whom it first went differently."""
    if now is None or len(first.changes) < 2:
        return first
    summaries = {change.name: change.summary for change in now.changes}
    names = {change.name for change in first.changes if change.summary != summaries.get(change.name)}
    steps = [step for step in first.steps if step.name in names]
    return replace(first, steps=steps, changes=[change for change in first.changes if change.name in names])


def explanation(view: Explanation) -> list[str]:
    lines = []
    if view.now and view.first:
        lines.append(style("As it stands", bold=True))
    if view.now:
        lines += heading(view.now) + _worked(view.now)
    if view.first and view.now:
        lines += ["", style("As first recorded", bold=True)]
    elif view.first:
        lines.append(style(f"It was {view.standing}, and has no effect. As first recorded", bold=True))
    if view.first:
        lines += heading(view.first) + _worked(_apart(view.first, view.now))
    if view.related:
        lines += ["", style("Disputes and corrections", bold=True)]
        lines += [line for account in view.related for line in heading(account) + _byline(account)]
    return lines + _rules([step for account in (view.now, view.first) if account for step in account.steps])


def provenance(view: Provenance) -> list[str]:
    lines = [line for text in view.answer for line in wrap("", text, 2)] + _steps(view.steps)
    if view.entries:
        lines += ["", style("The entries behind it" + ("" if view.complete else " (the newest of them)"), bold=True)]
    for account in view.entries:
        lines += heading(account) + _steps(account.steps) + results(account.changes, [], idle="")
    return lines


def frame(fight: Replay, one: Frame, *, everyone: bool = False) -> list[str]:
    """With `everyone`, as one screen of its own: every step, and the pools of all."""
    account, is_the_first = one.account, one is fight.frames[0]
    touched = {change.name for change in account.changes if change.summary}
    shown = [c for c in one.characters if everyone or is_the_first or c.name in touched]
    if everyone:
        lines = [*heading(account), *_steps(account.steps), *omissions("Stranded", account.stranded), ""]
    else:
        lines = heading(account) + body(account)
    if shown:
        leads = {c.name: "  > " if everyone and c.name == account.turn else INDENT for c in shown}
        lines += table(shown, fight.pools, leads, head=everyone or is_the_first, like=one.characters)
    return lines


def replay(fight: Replay) -> list[str]:
    return [style(fight.title, bold=True), *(line for one in fight.frames for line in frame(fight, one))]


def audit(view: Audit) -> list[str]:
    rulings = [account.entry for account in view.entries if account.verb == "resolve"]
    sections = {
        "Open disputes": (view.open_disputes, ("dispute",)),
        "Settled disputes": (view.resolved_disputes + rulings, ("dispute", "resolve")),
        "Corrections": (view.corrections, ("void", "amend", "insert")),
        "Overrides": (view.overrides, ()),
        "Adjustments": (view.adjustments, ("adjust",)),
        "House rules": (view.house_rules, ("house-rule",)),
    }
    lines = []
    for title, (entries, verbs) in sections.items():
        wanted = set(entries)
        found = [
            each for each in view.entries if each.entry in wanted and (each.verb in verbs if verbs else each.override)
        ]
        if found:
            lines += ["", style(title, bold=True)]
        lines += [
            line for account in found for line in heading(account) + note_and_override(account) + _byline(account)
        ]
    if view.why_stranded:
        lines += ["", style("Stranded: now refused for these characters, though the time still passes", bold=True)]
        lines += [line for each in view.why_stranded for line in wrap(f"#{each.entry}  ", each.reason)]
    if view.why_doubtful:
        lines += ["", style("Doubtful: these keep their effect until you judge them", bold=True)]
        for each in view.why_doubtful:
            lines += wrap(f"#{each.entry}  ", f"{each.headline}. {each.reason}")
        lines.append(advice_line(advise("To strike them out", "void", entry=view.doubtful)))
        lines.append(advice_line(advise_with_blanks("To let one stand", "resolve", "text", dispute=view.doubtful[0])))
    return lines[1:] or ["Nothing to audit: no overrides, adjustments, house rules, corrections or disputes."]


def recap(view: Recap) -> list[str]:
    """Only plain text is fitted to the terminal."""
    if view.format != "text":
        return [view.text]
    lines = [*wrap("", style(view.heading, bold=True)), *wrap("", view.when)]
    for section in view.sections:
        lines += [
            "",
            style(section.title, bold=True),
            *(part for line in section.lines for part in wrap("  ", line, 4)),
        ]
    return lines


def what_if(view: WhatIf) -> list[str]:
    lines = [style(f"Had {view.option} always been {view.value}", bold=True)]
    lines += wrap("", "Dice, turns and lengths of time stay as recorded, those of `sleep` and --until-rested too.")
    if not view.differing:
        return [*lines, "Every entry would have had the same result."]
    lines += wrap("These entries would differ: ", listed((f"#{entry}" for entry in view.differing), most=30), 2)
    for each in view.examples:
        lines += heading(each.actual)
        for label, account in (("As played:", each.actual), ("Otherwise:", each.otherwise)):
            owed = [
                f"{DEEPER}{c.after.name} owes {o.check} DC {o.dc}"
                for c in account.changes
                if c.after
                for o in c.after.owes
            ]
            lines += [INDENT + label, *body(account, DEEPER), *owed]
    moved = results(view.changes, [], idle="") + [INDENT + shift for shift in view.shifts]
    return [*lines, "", style("The present would change:", bold=True), *moved, "Nothing was written."]


def verdict(view: Verdict) -> list[str]:
    lines = [f"All {view.entries:,} entries are sound. The newest has the hash", view.hash]
    if view.noted_hash_entry:
        lines.append(f"The hash that you noted is that of #{view.noted_hash_entry}.")
    if view.outcomes_checked and not view.different_outcomes:
        lines.append("Every entry works out to its stored outcome.")
    return lines + view.differences
