"""The sentence that a result opens with: the score, and how far to trust it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from osmia.analyses.supervised.leaks import find_leaks
from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.tally import Tally
from osmia.findings import Finding
from osmia.health.timing import REMEASURE
from osmia.report.blocks import Tone
from osmia.validation.scores import Score

_DOUBTS = {
    "clean_air": "clean air alone",
    "clean_air_raw": "the clean-air level alone",
    "gaps": "the missing readings alone",
    "ambient": "the room's readings alone",
}


@dataclass(frozen=True)
class Wording:
    """`claim` states the headline. `reaches` words any other score, `guess` that of guessing."""

    target: str
    claim: str
    reaches: Callable[[Score], str]
    guess: str


@dataclass(frozen=True)
class Verdict:
    sentence: str
    tone: Tone
    findings: list[Finding]


def verdict(study: Study, tally: Tally, wording: Wording) -> Verdict:
    headline, claim = tally.scores["headline"], wording.claim
    leaks, timing = find_leaks(study, tally.scores, wording.reaches), study.timing(wording.target)
    findings = [*leaks.values(), *filter(None, [timing]), *_lone_group(study, tally)]
    # One cure serves them all, and is said once.
    cured = [finding for finding in findings if finding.next_step == REMEASURE]
    findings = [replace(f, next_step="") if f in cured[1:] else f for f in findings]
    p = tally.permutation_p
    # With fewer than 19 shuffles, no result could reach 0.05.
    if headline.skill_low <= 0 or (p is not None and p > max(0.05, 1 / (1 + len(tally.shuffled)))):
        sentence = f"No better than chance, as far as these samples show: {claim}; {wording.guess}."
        step = "Check the labels, measure more samples, or try sensors that suit them."
        return Verdict(
            sentence, "warning", [Finding("at-chance", sentence, "warning", step), *findings]
        )
    if "clean_air" in leaks and leaks["clean_air"].severity == "serious":
        air = wording.reaches(tally.scores["clean_air"])
        sentence = (
            f"Odor cannot be told apart from the day of measuring: {claim}, but clean air alone, "
            f"before any odor arrives, {air}."
        )
        return Verdict(sentence, "serious", findings)
    if timing and timing.severity == "serious":
        sentence = (
            f"Odor cannot be told apart from the day of measuring: {claim}, but "
            f"{wording.target} follows the time at which the samples were measured."
        )
        return Verdict(sentence, "serious", findings)
    codes = {finding.code for finding in study.findings}
    if "replicates-split" in codes:
        sentence = f"{_opening(claim)}, but replicates were split across folds, which inflates it."
        return Verdict(sentence, "serious", findings)
    for role, subject in _DOUBTS.items():
        if role in leaks and leaks[role].severity != "note":
            sentence = (
                f"{_opening(claim)}. Take care: a model of {subject} "
                f"{wording.reaches(tally.scores[role])}, which may be helping."
            )
            return Verdict(sentence, "warning", findings)
    if timing or "group-missing" in codes:
        doubt = f"{wording.target} partly follows the time of measuring"
        doubt = doubt if timing else f"some samples have no {study.group}, and may be replicates"
        return Verdict(f"{_opening(claim)}. Take care: {doubt}.", "warning", findings)
    sentence = f"{_opening(claim)}; {wording.guess}."
    if "clean_air_raw" in leaks:
        level = wording.reaches(tally.scores["clean_air_raw"])
        sentence += f" The baseline alone {level}, so it was taken out first."
    return Verdict(sentence, "good", findings)


def _lone_group(study: Study, tally: Tally) -> list[Finding]:
    if len(set(study.groups[tally.held_out.rows])) > 1:
        return []
    message = f"Only one {study.group or 'sample'} was tested, which says little about the next."
    return [Finding("one-group-tested", message, "warning", "Hold out more.")]


def _opening(claim: str) -> str:
    return claim[0].upper() + claim[1:]
