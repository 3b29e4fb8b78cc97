"""Reports on how the open pack differs from a file. They are made on a worker."""

from typing import NamedTuple

from ...core.pack.model import Pack
from ...core.runtime.words import count, sentence
from ...solver.reports import diffing
from ...solver.search.budget import Watcher
from ...solver.search.threads import core_count
from ...widgets.common.parts import Tone
from ...widgets.pack.findings import Finding
from .reports import Audit, Report, Steps, level_title


class _Differences(NamedTuple):
    summary: str
    findings: list[Finding]  # the levels that got worse first


def comparison(audit: Audit, old: Pack, name: str, watch: Watcher, step: Steps) -> Report:
    summary, findings = _differences(audit, old, audit.pack, watch, step)
    worse = any(finding.tone is Tone.BAD for finding in findings)
    return Report(Tone.BAD if worse else Tone.INFO if findings else Tone.GOOD, f"Since {name}: {summary}", findings)


def comparison_with_outside_change(
    audit: Audit, base: Pack, theirs: Pack, name: str, watch: Watcher, step: Steps
) -> Report:
    """Both the file and the open pack have moved on from `base`. Each side's changes are told as its own."""
    in_file = _differences(audit, base, theirs, watch, lambda share: step(share / 2))
    here = _differences(audit, base, audit.pack, watch, lambda share: step(0.5 + share / 2))
    both = {each.ids for each in in_file.findings if each.ids} & {each.ids for each in here.findings}
    findings = [Finding(Tone.WARNING, f"In the file: {text}", ids) for _, text, ids in in_file.findings]
    findings += [Finding(tone, f"Your edit: {text}", ids) for tone, text, ids in here.findings]
    # The two sides of each level that both changed come first, one under the other.
    clashes = sorted((each._replace(tone=Tone.BAD) for each in findings if each.ids in both), key=lambda each: each.ids)
    summary = f"In {name}, which saving would overwrite: {in_file.summary}. Your edits: {here.summary}"
    if both:
        summary += f". {count(len(both), 'level')} changed in both"
    return Report(Tone.WARNING, summary, clashes + [each for each in findings if each.ids not in both])


def _differences(audit: Audit, old: Pack, new: Pack, watch: Watcher, step: Steps) -> _Differences:
    diff, changes = diffing.Diff(old, new, annotations=True), list[diffing.LevelChange]()
    for change in diff.changes(audit.budget, core_count(), watch, audit.pool):
        changes.append(change)
        step(len(changes) / len(diff.pairs))
    findings = [_finding(change) for change in sorted(changes, key=lambda c: not c.regression) if change.kinds]
    summary = diffing.summary(changes).lower()
    if settings := diffing.changed_settings(old, new):
        findings.append(Finding(Tone.INFO, f"The pack's {', '.join(settings)} changed", ()))
        summary += ", and the pack's settings changed"
    return _Differences(summary, findings)


def _finding(change: diffing.LevelChange) -> Finding:
    side = change.new or change.old
    assert side
    name = level_title(side.row, side.level)
    text = f"{name if change.new else 'Old l' + name[1:]}: {change.words}"
    return Finding(Tone.BAD if change.regression else Tone.INFO, sentence(text), (side.level.id,))
