"""Turns samples into the feature tables that recipes ask for."""

from collections.abc import Iterable
from copy import copy
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from osmia.data import Block, Samples
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.signals.baseline import corrected
from osmia.signals.blanks import Blanks
from osmia.signals.features import Features
from osmia.signals.kinds import KINDS, Window
from osmia.signals.origins import sensor_names
from osmia.signals.survey import Survey
from osmia.signals.tables import Piece, Tables, measured

AMBIENT = Features(baseline="none", kinds=("means",), segments=1, source="ambient")


class FeatureExtractor(TransformerMixin, BaseEstimator):
    """The first step of every model: Samples in, Tables out.

    Fitting fixes the time axis, the usable channels and the blanks. It never sees a label, and
    after it each sample's features depend on that sample and the blanks alone.
    """

    def __init__(self, views: tuple[Features, ...] = (Features(),)) -> None:
        self.views = views

    def fit(self, samples: Samples, y: object = None, blanks: Samples | None = None) -> Self:
        self.surveys_ = {name: Survey.of(block) for name, block in samples.blocks.items()}
        self.blanks_ = Blanks.of(blanks or samples)
        return self

    def with_views(self, views: Iterable[Features]) -> Self:
        """The same fit, giving other tables."""
        other = copy(self)
        other.views = tuple(dict.fromkeys(views))
        return other

    def transform(self, samples: Samples) -> Tables:
        views = list(dict.fromkeys(measured(view) for view in self.views))
        if any("ambient" in view.corrections for view in self.views):
            if not any(survey.frame.array.ambient for survey in self.surveys_.values()):
                raise InputError(
                    "There is no ambient channel to compensate with. Give the temperature and "
                    "humidity channels the role ambient.",
                    field="corrections",
                )
            views = list(dict.fromkeys([*views, AMBIENT]))
        if len(self.surveys_) > 1:
            self._require_every_array(samples)
        pieces = self._pieces(samples, views)
        if blanked := [view for view in views if view.corrections]:
            blanks = self.blanks_.or_those_of(samples)
            for view, own in self._pieces(blanks.samples, blanked).items():
                for piece, blank in zip(pieces[view], own, strict=True):
                    piece.values[:] -= blanks.matching(samples, blank.values)
        return Tables(pieces, len(samples))

    def _require_every_array(self, samples: Samples) -> None:
        """Filling in a whole instrument, as a gap is filled, would give a confident guess."""
        for name in self.surveys_:
            measurements = samples.blocks[name].measurements if name in samples.blocks else None
            if measurements is None or any(m is None for m in measurements):
                own = zip(samples.keys, measurements or [None] * len(samples), strict=True)
                raise InputError(
                    f"This model needs a measurement on each of {name_some(self.surveys_)}. There "
                    f"is none on {name} for {name_some(key for key, m in own if m is None)}."
                )

    def _pieces(self, samples: Samples, views: list[Features]) -> dict[Features, list[Piece]]:
        pieces: dict[Features, list[Piece]] = {view: [] for view in views}
        arrays = {name: survey.frame.array for name, survey in self.surveys_.items()}
        for name, survey in self.surveys_.items():
            block = _block(samples, name, survey)
            names = survey.frame.array.names
            chunks: dict[Features, list[list[np.ndarray]]] = {view: [] for view in views}
            for stack in survey.frame.stacks(block.measurements):
                responses: dict[tuple[bool, str], np.ndarray] = {}
                for view in (view for view in views if view.source != "gaps"):
                    chunks[view].append(_extract(stack, survey, view, responses))
            for view in (view for view in views if view.source == "gaps"):
                chunks[view].append(
                    [survey.frame.gaps(block.measurements)[:, survey.sensors, None]]
                )
            for view, found in chunks.items():
                sensors = sensor_names(arrays, view.per_sensor)[name]
                channels = [names[i] for i in _channels(survey, view)]
                sensors = [sensors[i] for i in _channels(survey, view)]
                kinds = view.kinds if survey.has_curves else ("",)
                for kind, values in zip(kinds, zip(*found, strict=True), strict=False):
                    pieces[view].append(
                        Piece(name, channels, sensors, kind, np.concatenate(values))
                    )
        return pieces


def _block(samples: Samples, name: str, survey: Survey) -> Block:
    """The model's array among `samples`. A lone array may go by any name."""
    block = samples.blocks.get(name)
    if block is None and len(samples.blocks) == 1:
        (block,) = samples.blocks.values()
    array = survey.frame.array
    if block is None or block.array.kind != array.kind or block.array.names != array.names:
        raise InputError(f"These samples were not measured on the array {name}.")
    return block


def _channels(survey: Survey, view: Features) -> list[int]:
    return survey.frame.array.ambient if view.source == "ambient" else survey.sensors


def _extract(
    stack: np.ndarray, survey: Survey, view: Features, responses: dict[tuple[bool, str], np.ndarray]
) -> list[np.ndarray]:
    channels = _channels(survey, view)
    if view.source == "clean-air" and not survey.has_baseline:
        return []
    if not survey.has_curves or not channels:
        return [stack[:, channels, :1]]
    key = view.source == "ambient", view.baseline
    if key not in responses:
        responses[key] = corrected(stack, channels, survey, view.baseline)
    frame, end_s = survey.frame, view.window.end_s
    if view.source == "clean-air" and not survey.clean_air_s:
        return [responses[key][..., :1]]
    end = frame.readings if end_s is None else int(end_s * frame.rate_hz + 1e-6) + 1
    values = responses[key][..., frame.readings_before(view.window.start_s) : end]
    if view.source == "clean-air" or (view.source == "ambient" and survey.clean_air_s):
        # The room is read before the sample, which may itself be warm or wet, reaches it.
        values = responses[key][..., : max(frame.readings_before(survey.clean_air_s or 0), 2)]
    if values.shape[-1] < 2:
        raise InputError(
            f"The window {view.window} holds fewer than two readings: the recordings on "
            f"{frame.array.name} last {frame.duration_s:.4g} s. Choose another window.",
            field="windows",
        )
    window = Window(values, frame.rate_hz, view.segments)
    missing = np.isnan(values[..., :1])
    return [np.where(missing, np.nan, KINDS[kind].compute(window)) for kind in view.kinds]
