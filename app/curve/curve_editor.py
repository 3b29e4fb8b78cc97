"""Editing the pack's curve and the weights of its score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...core.curve import curve_edits
from ...core.curve.conversion import ScoreLine, converted, line_through
from ...core.curve.difficulty import has_weight, with_weights
from ...core.curve.model import MAX_SLOTS, Curve, Measure, make_curve
from ...core.curve.plan_edits import ready_chapter
from ...core.curve.seating import placed_like
from ...core.game.editing import Knob
from ...core.game.interface import AnyGame
from ...core.runtime.words import count, numbered
from ...widgets.common.item_views import commit_editor
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import Tone
from ...widgets.curve.curve_panel import CurvePanel
from ..document import Document
from ..shell.controller import Controller, Services
from ..shell.dock import Dock
from .batch_generator import curve_of

_PRESET_ICONS = {"ramp": "chart-line-variant", "steps": "stairs", "sawtooth": "sawtooth-wave"}
_MOST_CONSULTED = 500  # levels, to convert targets by
_ANY_SIZE = Knob(
    "anySize", "Any size", False, hint="Replace every tier's sizes with the widest range, to reach most targets."
)


def slot_places(document: Document) -> Sequence[int]:
    """Where each slot of its curve stands along the pack."""
    pack, curve = document.pack, curve_of(document)
    return pack.seating.slot_places if pack.curve else range(curve.start, curve.start + curve.length)


def numbered_places(document: Document) -> Sequence[int]:
    """Where level 1, level 2 and so on stand, as far as its curve goes."""
    pack, curve = document.pack, curve_of(document)
    return pack.seating.numbered_places if pack.curve else range(curve.start + curve.length)


class CurveEditor(Controller):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        act = self._act
        act.add("add-tier", "Add tier", self._add_tier, "table-column-plus-after")
        act.add("remove-tier", "Remove tier", self._remove_tier, "table-column-remove")
        act.add("use-windows", "Tier windows instead of targets", self._use_windows)
        act.add("use-pass-rates", "Targets in &pass rates", self._switch_measure, checkable=True)
        act.add("default-curve", "Default curve", self._use_default)
        act.add("preset-chapter", "A ready &chapter", self._use_chapter, "book-open-variant")
        act.add("weights", "Difficulty &weights…", self._ask_for_weights, "scale-balance")
        for key, icon in _PRESET_ICONS.items():
            act.add(f"preset-{key}", f"{key.capitalize()} curve…", partial(self._ask_for_preset, key), icon)
        presets = act.some("own-curve preset-chapter preset-ramp preset-steps preset-sawtooth")
        presets += act.some("use-pass-rates use-windows default-curve")
        self.panel = panel = CurvePanel(act, presets)
        self.dock = Dock(services, "Curve", panel)
        panel.table.edited.connect(self._edit_tier)
        panel.tolerance.edited.connect(self._change_tolerance)
        panel.seed.edited.connect(lambda value: self.change("Change seed", replace(self._curve, seed=value)))
        self._events.finish_typing.connect(lambda: commit_editor(panel.table))
        self._shown: object = None
        self._document.changed.connect(self._follow)

    @property
    def _curve(self) -> Curve:
        return curve_of(self._document)

    def change(self, name: str, curve: Curve) -> None:
        if curve != self._curve:
            self._document.change(name, replace(self._document.pack, curve=curve))

    def converted(self, measure: Measure, curve: Curve | None = None) -> Curve:
        """By what scores mean in this pack, as far as its levels have been simulated."""
        levels = self._document.pack.levels
        some = levels[:: 1 + len(levels) // _MOST_CONSULTED]
        known = ((self._verdicts.score_of(level), self._estimates.of(level)) for level in some)
        pairs = [(score, each.pass_rate) for score, each in known if score is not None and each]
        line = line_through(ScoreLine(*self._document.game.scoring.score_line), pairs)
        return converted(curve or self._curve, measure, line)

    def _switch_measure(self) -> None:
        measure = Measure.PASS_RATE if self._curve.measure is Measure.SCORE else Measure.SCORE
        self.change(f"Use targets in {measure.value}s", self.converted(measure))

    def _change_tolerance(self, points: float) -> None:
        self.change("Change tolerance", replace(self._curve, tolerance=self._curve.measure.tolerance.nearest(points)))
        self._show()  # it may have been corrected

    def _add_tier(self) -> None:
        self.change("Add tier", curve_edits.copy_tier(self._curve, self.panel.table.tier))

    def _remove_tier(self) -> None:
        self.change("Remove tier", curve_edits.remove_tier(self._curve, self.panel.table.tier))

    def _use_windows(self) -> None:
        self.change("Use tier windows", curve_edits.with_windows(self._curve))

    def _edit_tier(self, number: int, key: str, value: Any) -> None:
        self.change(f"Change tier {number + 1}", curve_edits.with_setting(self._curve, number, key, value))

    def _use_default(self) -> None:
        game = self._document.game
        curve = replace(make_curve(game.scoring.tier_knobs, game.scoring.default_tiers), seed=self._curve.seed)
        self._document.change("Use the default curve", replace(self._document.pack, curve=curve))

    def _use_chapter(self) -> None:
        scoring, before = self._document.game.scoring, self._curve
        if chapter := ready_chapter(scoring.tier_knobs, scoring.teaching):
            chapter = replace(chapter, seed=before.seed, kept=before.kept)
            self.change("Use a ready chapter", placed_like(chapter, before) if any(before.seats) else chapter)
            if not self.panel.whole:
                self._act["plan"].trigger()

    def _ask_for_preset(self, key: str) -> None:
        def shaped(values: dict[str, Any]) -> Curve:
            curve = curve_edits.with_preset(self._curve if any(self._curve.seats) else over_all, preset, values)
            return curve_edits.with_settings(curve, game.scoring.any_size) if values[_ANY_SIZE.key] else curve

        def show_outlook() -> None:
            values = dialog.values()
            dialog.outlook.setText(_outlook(game, self._curve, shaped(values), any_size=values[_ANY_SIZE.key]))

        def apply() -> None:
            values = dialog.values()
            self._preferences.set(remembered, {knob.key: values[knob.key] for knob in preset.knobs})
            self.change(f"Use a {preset.label.lower()} curve", shaped(values))

        game, measure = self._document.game, self._curve.measure
        over_all = self._curve.unseated()  # choosing a shape lays a curve that has no levels yet over the pack's
        usual = make_curve(game.scoring.tier_knobs, game.scoring.default_tiers)
        has_own_length = any(self._curve.seats) or over_all.edges != usual.edges
        length = over_all.length if has_own_length else min(self._curve.start, MAX_SLOTS) or over_all.length
        preset = curve_edits.preset_in(measure, key)
        remembered = f"preset-{key}" if measure is Measure.SCORE else f"preset-{key}-rates"
        # Any size overwrites the tiers, so it is never remembered.
        values = self._preferences.knobs(remembered, preset.knobs) | {"levels": length}
        about = f"Gives each level its own target {measure.value}."
        dialog = KnobDialog(self._parent, preset.label, about, "Apply", (*preset.knobs, _ANY_SIZE), values)
        for editor in dialog.editors.values():
            editor.edited.connect(show_outlook)
        show_outlook()
        dialog.outlook.show()
        dialog.ask(apply)

    def _ask_for_weights(self) -> None:
        def apply() -> None:
            if has_weight(game, dialog.values()):
                self._document.change("Change weights", with_weights(game, self._document.pack, dialog.values()))
            else:
                self._alert.say(Tone.WARNING, "The weights were left alone: at least one must be above 0.")

        game, weights = self._document.game, self._document.pack.weights
        about = "How much each part counts in this pack's scores. Only the proportions matter."
        about += " Hiding adds on top." if game.scoring.hiding else ""
        dialog = KnobDialog(self._parent, "Difficulty weights", about, "Apply", game.scoring.all_weight_knobs, weights)
        dialog.ask(apply)

    def _follow(self) -> None:
        document = self._document
        shown = document.game, self._curve, slot_places(document), numbered_places(document)
        if shown != self._shown:  # most changes are about levels
            self._shown = shown
            self._show()

    def _show(self) -> None:
        panel, curve = self.panel, self._curve
        scoring = self._document.game.scoring
        panel.table.show_curve(scoring.tier_knobs, curve, slot_places(self._document), numbered_places(self._document))
        self._act.enable("preset-chapter", scoring.teaching.chapter is not None)
        panel.tolerance.show_value(curve.tolerance)
        panel.tolerance.setEnabled(bool(curve.targets))
        panel.tolerance.control.setToolTip(curve.measure.tolerance.hint)
        self._act["use-pass-rates"].setChecked(curve.measure is Measure.PASS_RATE)
        panel.seed.show_value(curve.seed)
        self._act.enable("remove-tier", len(curve.tiers) > 1)
        self._act.enable("use-windows", bool(curve.targets))


def _outlook(game: AnyGame, before: Curve, after: Curve, *, any_size: bool) -> str:
    """What a preset would do to the tiers, and where they may not suit it."""
    if any_size:
        labels = {knob.key: knob.label for knob in game.scoring.tier_knobs}
        settings = (
            f"{labels[key]}: {'on' if value is True else value}" for key, value in game.scoring.any_size.items()
        )
        lines = [f"Every tier gets {', '.join(settings)}."]
    else:
        lines = ["The tiers keep their sizes."]
        if outside := curve_edits.outside_windows(after):
            which = numbered("tier", (number + 1 for number in outside))
            lines.append(
                f"{count(sum(outside.values()), 'level')} would aim outside the scores of {which}, and "
                "may miss. Change the first or last score, widen the sizes in the table, or tick Any size."
            )
    if dropped := len(before.tiers) - len(after.tiers):
        lines.append(f"So few levels leave no room for {count(dropped, 'tier')}, which will be removed.")
    return " ".join(lines)
