"""One number for each sample and sensor."""

from dataclasses import dataclass, replace

import numpy as np

from osmia.data import Samples
from osmia.signals.extractor import FeatureExtractor
from osmia.signals.features import Features, TimeWindow

STRETCHES = 20


@dataclass(frozen=True)
class Response:
    """`meaning` names the values on an axis."""

    sensor: str
    meaning: str
    values: np.ndarray


def responses(
    samples: Samples, standards: np.ndarray, window: TimeWindow | None
) -> tuple[list[Response], list[str]]:
    """The usable sensors' responses, and a phrase for each of the others.

    A curve gives its mean over `window` or else over the stretch where the `standards` respond
    most. It is the same stretch for all: each blank's own extreme would be its worst noise.
    """
    found, set_aside = [], []
    for name, block in samples.blocks.items():
        alone = replace(samples, blocks={name: block})
        extractor = FeatureExtractor().fit(alone)
        survey = extractor.surveys_[name]
        prefix = f"{name}: " if len(samples.blocks) > 1 else ""
        set_aside += [f"{prefix}{sensor} {why}" for sensor, why in survey.set_aside.items()]
        view = Features(
            baseline="automatic" if survey.has_baseline else "none",
            kinds=("means",),
            segments=1 if window else STRETCHES,
            window=window or TimeWindow(),
        )
        (piece,) = extractor.set_params(views=[view]).transform(alone).pieces[view]
        for position, index in enumerate(survey.sensors):
            channel, stretches = block.array.channels[index], piece.values[:, position]
            # Without a baseline, the response is whatever differs from sample to sample.
            rest = 0 if survey.has_baseline else np.nanmedian(stretches, axis=0)
            values = stretches[:, np.nansum(np.abs(stretches - rest)[standards], axis=0).argmax()]
            unit = f" ({channel.unit})" if channel.unit else ""
            if not survey.has_baseline:
                meaning = f"Reading{unit}"
            elif not survey.positive[index]:
                meaning = f"Reading − baseline{unit}"
            elif np.nansum(values[standards]) >= 0:
                meaning, values = "Reading / baseline − 1", np.expm1(values)
            else:
                # A falling resistance levels off at zero; it is its inverse that keeps growing.
                meaning, values = "Baseline / reading − 1", np.expm1(-values)
            found.append(Response(prefix + channel.name, meaning, values))
    return found, set_aside
