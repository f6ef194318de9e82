"""Does anything give the class away before the sample is even there?"""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats

from osmia.findings import Finding
from osmia.health.chance import beats_chance, between_classes, by_specimen, codes
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.guessing import held_out_scores
from osmia.health.verdict import NotChecked, Verdict

FEWEST_SPECIMENS = 6
MOST_AXES = 64
# Of the way from chance to perfect. Less would hardly lift a score.
SMALLEST_LEAK = 0.1


@dataclass(frozen=True)
class _Leak:
    channel: int
    score: str | None


def check_baseline(design: Design, digest: Digest) -> Verdict:
    if np.isnan(digest.baseline).all():
        raise NotChecked("These measurements have no clean-air phase.")
    leak = _look_for_leak(design, digest.baseline, digest.array.sensors)
    chart = design.in_run_order(
        digest.baseline[:, leak.channel],
        "Baseline against run order",
        digest.title(leak.channel),
        "Clean air, on the sensor that differs most between classes. The colours should mingle.",
        raw=True,
    )
    if not leak.score:
        return Verdict(chart=chart)
    finding = Finding(
        "baseline-predicts-label",
        f"The baseline gives {design.subject} away before any odor arrives, with {leak.score}. "
        "The classes were probably measured at different times, or one carried over into the next.",
        next_step="Trust only scores on the baseline-corrected response. To be sure, measure again "
        "in random order, with blanks, and purge for longer. If these recordings start with the "
        "sample already there, set their clean-air phase to 0 s.",
    )
    return Verdict(finding, chart)


def check_ambient(design: Design, digest: Digest) -> Verdict:
    if not digest.array.ambient:
        raise NotChecked("There are no ambient channels.")
    # A sample may well change the humidity itself, so the room is judged before it arrives.
    room = digest.means[:, 0] if np.isnan(digest.baseline).all() else digest.baseline
    leak = _look_for_leak(design, room, digest.array.ambient)
    chart = design.in_run_order(
        room[:, leak.channel],
        "The room against run order",
        digest.title(leak.channel),
        "The ambient channel that differs most between classes. The colours should mingle.",
        raw=True,
    )
    if not leak.score:
        return Verdict(chart=chart)
    finding = Finding(
        "ambient-predicts-label",
        f"The ambient channels give {design.subject} away, with {leak.score}. Sensors feel "
        "temperature and humidity too, so a model may be recognising the room.",
        next_step="Measure the classes side by side, in random order, so that they share the "
        "same conditions.",
    )
    return Verdict(finding, chart)


def _look_for_leak(design: Design, levels: np.ndarray, channels: list[int]) -> _Leak:
    """Pillai's trace says whether the classes differ; a classifier says whether it matters."""
    rows = design.labelled(~np.isnan(levels[:, channels]).all(axis=1))
    scores = _normal_scores(levels[rows][:, channels])
    classes, groups = codes(design.classes[rows].tolist()), design.groups[rows]
    means, of_specimen = by_specimen(scores, classes, groups)
    if len(means) < max(FEWEST_SPECIMENS, classes.max() + 3):
        raise NotChecked("There are too few separate specimens to tell.")
    means -= means.mean(axis=0)
    channel = channels[between_classes(means, of_specimen).argmax()]

    axes, spreads, _ = np.linalg.svd(means, full_matrices=False)
    # The ridge keeps the test's power where there are few specimens for each channel.
    ridge = np.mean(spreads**2) * len(spreads) / len(means) + 1e-12
    white = (axes * spreads / np.sqrt(spreads**2 + ridge))[:, :MOST_AXES]
    if not beats_chance(lambda shuffled: between_classes(white, shuffled).sum(), of_specimen):
        return _Leak(channel, None)

    right = held_out_scores(scores, classes, groups).argmax(axis=1) == classes
    accuracy = np.mean(np.bincount(classes, right) / np.bincount(classes))
    chance = 1 / (classes.max() + 1)
    score = f"a balanced accuracy of {accuracy:.0%}, where chance is {chance:.0%}"
    return _Leak(channel, score if accuracy - chance >= SMALLEST_LEAK * (1 - chance) else None)


def _normal_scores(values: np.ndarray) -> np.ndarray:
    """Ranks on a bell curve, which no extreme reading can stretch. Missing is the middle."""
    ranks = stats.rankdata(values, axis=0, nan_policy="omit")
    return np.nan_to_num(special.ndtri(ranks / (1 + (~np.isnan(values)).sum(axis=0))))
