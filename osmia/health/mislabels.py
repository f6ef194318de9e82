"""Does any sample look just like another class, where classes are otherwise clear?"""

import numpy as np
from scipy import stats

from osmia.findings import Finding, counted, name_some
from osmia.health.chance import ALPHA, codes
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.guessing import held_out_scores
from osmia.health.robust import fill_by_class
from osmia.health.verdict import NotChecked, Verdict

FEWEST_SPECIMENS = 5
CLIP = 4


def check_mislabels(design: Design, digest: Digest) -> Verdict:
    if design.binned:
        raise NotChecked(f"{design.target} is a quantity, not a class.")
    rows = design.labelled(~np.isnan(digest.high[:, digest.array.sensors]).all(axis=1))
    of_specimen = np.unique([design.groups[rows], design.classes[rows]], axis=1)[1]
    specimens = np.bincount(of_specimen)
    rows = rows[specimens[design.classes[rows]] >= FEWEST_SPECIMENS]
    known, classes = np.unique(design.classes[rows], return_inverse=True)
    if len(known) < 2:
        raise NotChecked(f"It takes two classes of {FEWEST_SPECIMENS} specimens to tell.")
    groups = codes(design.groups[rows].tolist())
    features = _tamed(fill_by_class(digest.features(log=True, with_level=False)[rows], classes)[0])

    suspects: dict[int, int] = {}
    # A wrong label blurs the very boundary that would expose it, so doubtful ones sit out.
    trusted = held_out_scores(features, classes, groups).argmax(axis=1) == classes
    scores = held_out_scores(features, classes, groups, trusted)
    guessed = scores.argmax(axis=1)
    for own, other in np.unique([classes, guessed], axis=1).T:
        if own != other:
            pair = (classes == own) | (classes == other)
            margin = scores[pair, other] - scores[pair, own]
            strays = _strays(margin, classes[pair] == own, groups[pair], len(of_specimen))
            for at in np.flatnonzero(pair)[strays]:
                if guessed[at] == other and _at_home(features[at], features[classes == other]):
                    suspects[int(rows[at])] = known[other]
    if not suspects:
        return Verdict()

    keys, names = design.samples.keys, design.names
    cases = (
        f"{keys[row]} (labelled {names[design.classes[row]]}, looks like {names[other]})"
        for row, other in suspects.items()
    )
    finding = Finding(
        "probable-mislabel",
        f"{counted(len(suspects), 'sample')} may have the wrong {design.target}: "
        f"{name_some(cases, 4)}.",
        next_step="Check the lab notes and the file names. Relabel only what they confirm: "
        "following a model's opinion inflates its score.",
    )
    own_score = scores[np.arange(len(rows)), classes]
    scores[np.arange(len(rows)), classes] = -np.inf
    lead = np.full(len(keys), np.nan)
    lead[rows] = own_score - scores.max(axis=1)
    chart = design.in_run_order(
        lead,
        "How well each sample fits its label",
        "Log odds of its label",
        "Judged by a model that has not seen the specimen. Below zero, another class fits better. "
        "Probable mislabels are ringed.",
    )
    return Verdict(finding, chart, {row: f"Looks like {names[c]}" for row, c in suspects.items()})


def _tamed(features: np.ndarray) -> np.ndarray:
    """Standard scores that a few wild readings can neither stretch nor dominate."""
    low, middle, high = np.quantile(features, [0.05, 0.5, 0.95], axis=0)
    return np.clip((features - middle) / np.where(high > low, (high - low) / 3.3, 1), -CLIP, CLIP)


def _strays(margin: np.ndarray, own: np.ndarray, groups: np.ndarray, tests: int) -> np.ndarray:
    """Members of one class that sit amid the other, too far over to be its own class's tail."""
    here, there = np.median(margin[own]), np.median(margin[~own])
    if there <= here:
        return np.zeros_like(own)
    way = (margin - here) / (there - here)
    strays = own & (way > 0.7)
    settled = np.where(own, ~strays, way > 0.3)
    residuals = np.where(own, way, way - 1)
    # Where others wander half as far, in either direction, a stray is just a long tail.
    wanderers = len(set(groups[settled & (np.abs(residuals) > 0.45)].tolist()))
    if strays.sum() > 0.25 * own.sum() or wanderers > len(set(groups[strays].tolist())) // 4:
        return np.zeros_like(own)
    spread = np.sqrt(max(np.mean(residuals[among] ** 2) for among in (settled, settled & own)))
    freedom = len(set(groups.tolist())) - 3
    return strays & (way > spread * stats.t.isf(ALPHA / tests, freedom))


def _at_home(sample: np.ndarray, members: np.ndarray) -> bool:
    """Whether it is no farther from the members' middle than they are, and so no mere outlier."""
    middle = np.median(members, axis=0)
    reach = np.quantile(np.linalg.norm(members - middle, axis=1), 0.9)
    return bool(np.linalg.norm(sample - middle) <= 1.5 * reach)
