"""What it means when a control, which gets no odor, knows the answer."""

from collections.abc import Callable

from osmia.analyses.supervised.study import Study
from osmia.findings import Finding
from osmia.health.timing import REMEASURE
from osmia.validation.scores import Score

# A control that reaches this share of the headline's skill could be most of the explanation.
_TELLING_SHARE = 1 / 3


def find_leaks(
    study: Study, scores: dict[str, Score], reaches: Callable[[Score], str]
) -> dict[str, Finding]:
    """A finding for each control that does better than guessing, by the control's role."""
    found = {}
    beaten = {role: reaches(s) for role, s in scores.items() if s.skill_low > 0}

    def telling(role: str) -> bool:
        return scores[role].skill >= _TELLING_SHARE * scores["headline"].skill

    if "clean_air" in beaten:
        # A detected phase may have caught the foot of a slow response, unless the level leaks too.
        detected = [
            s.clean_air_s for s in study.surveys if s.frame.baseline_s is None and s.clean_air_s
        ]
        sure = not detected or "clean_air_raw" in beaten
        caveat = (
            f" This takes the first {detected[0]:.3g} s to be free of odor." if detected else ""
        )
        found["clean_air"] = Finding(
            "clean-air-predicts-label",
            f"Processed as the response is, the clean air before the odor {beaten['clean_air']}. "
            f"Drift or carry-over from earlier samples gives the answer away.{caveat}",
            "serious" if sure and telling("clean_air") else "warning",
            REMEASURE,
        )
    if "clean_air_raw" in beaten:
        # Only the processed control can show that the headline is free of it.
        cleared = "clean_air" in scores and "clean_air" not in beaten
        found["clean_air_raw"] = Finding(
            "baseline-predicts-label",
            f"Before any odor arrives, the sensors' level alone {beaten['clean_air_raw']}. "
            + (
                "Baseline correction takes that level out, and the corrected clean air is at "
                "chance. A score that uses the absolute level is inflated."
                if cleared
                else "The level differs with the day or the order of measuring."
            ),
            "note" if cleared else "warning",
            REMEASURE,
        )
    if "gaps" in beaten:
        message = f"A model of which readings are missing or cut off {beaten['gaps']}."
        step = "Exclude those samples, or the sensors that have gaps."
        found["gaps"] = Finding("missing-predicts-label", message, "warning", step)
    if "ambient" in beaten:
        found["ambient"] = Finding(
            "ambient-predicts-label",
            f"A model of the ambient channels alone {beaten['ambient']}. The samples were measured "
            "under different conditions, to which sensors respond too.",
            "warning" if telling("ambient") else "note",
            REMEASURE,
        )
    return found
