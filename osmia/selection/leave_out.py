"""LDA and QDA, with each sample or group left out in turn, in closed form."""

from typing import Any

import numpy as np

from osmia.selection.downdate import without_groups, without_samples
from osmia.selection.labelled import Labelled
from osmia.selection.whitening import Subsets, Whitener
from osmia.validation.judging import softmax

MODELS = ("lda", "qda")
_VALUES_AT_ONCE = 2**22


class LeaveOut:
    """Judges subsets by the share of samples named rightly when their group is left out.

    The answers are those of refitting, priors included, with maximum-likelihood covariances.
    """

    def __init__(self, data: Labelled, model: str = "lda") -> None:
        if model not in MODELS:
            raise ValueError(f"The model must be lda or qda; got {model}.")
        self.model, class_count = model, len(data.counts)
        # A cell is the samples of one class within one group.
        cells = data.groups * class_count + data.codes
        self.order = np.argsort(cells, kind="stable")
        self.codes, self.groups = data.codes[self.order], data.groups[self.order]
        sizes = np.bincount(cells, minlength=(self.groups[-1] + 1) * class_count)
        self.left = data.counts - sizes.reshape(-1, class_count)
        cells, sizes, present = cells[self.order], sizes[sizes > 0], np.flatnonzero(sizes)

        residuals, own = data.residuals[self.order], present % class_count
        centres = residuals
        if len(sizes) < len(cells):
            centres = np.add.reduceat(residuals, sizes.cumsum() - sizes) / sizes[:, None]
        pull = (sizes / np.maximum(data.counts[own] - sizes, 1))[:, None]
        # Leaving a cell out moves its class's mean, which takes a little more of the scatter.
        removed = residuals + np.repeat((np.sqrt(1 + pull) - 1) * centres, sizes, axis=0)
        means = np.vstack([data.means, data.means[own] - pull * centres])
        mean_of = np.tile(np.arange(class_count), (len(self.left), 1))
        mean_of.flat[present] = class_count + np.arange(len(present))

        def scatter(members: Any, classes: slice) -> _Scatter:
            counts = np.bincount(self.groups[members], minlength=len(self.left))
            taken, counts = _compressed(removed[members], counts)
            rows = np.vstack([data.X[self.order], taken, means])
            return _Scatter(
                Whitener(residuals[members], data.ridge, rows),
                _starts(np.bincount(self.groups)),
                len(cells) + _starts(counts),
                len(cells) + len(taken) + mean_of[:, classes],
            )

        self.scatters = (
            [scatter(slice(None), slice(None))]
            if model == "lda"
            else [scatter(self.codes == k, slice(k, k + 1)) for k in range(class_count)]
        )

    def __call__(self, subsets: Subsets) -> np.ndarray:
        batches = subsets.in_batches(_VALUES_AT_ONCE // (len(self.codes) * self.left.shape[1]))
        hits = (self._scores(batch).argmax(axis=2) == self.codes[:, None] for batch in batches)
        return np.concatenate([own.mean(axis=0) for own in hits])

    def scores(self, columns: np.ndarray) -> np.ndarray:
        """Log probabilities but for a constant, `[sample][class]`."""
        return self._scores(Subsets.only(columns))[np.argsort(self.order), 0]

    def _scores(self, subsets: Subsets) -> np.ndarray:
        left = self.left[self.groups][:, None]
        # A class that leaves with the group cannot be named.
        priors = np.where(left > 0, np.log(np.maximum(left, 1)), -1e300)
        if self.model == "lda":
            scores, _, _ = self.scatters[0].distances(subsets)
            scores *= left.sum(axis=2, keepdims=True) / -2
            scores += priors
            return scores
        distances, shrinkages, logs = zip(
            *(s.distances(subsets) for s in self.scatters), strict=True
        )
        volumes = np.log(np.maximum(np.stack(shrinkages, axis=2), 1e-300)) + np.stack(logs, axis=1)
        volumes = volumes[self.groups] - subsets.sizes[:, None] * np.log(np.maximum(left, 1))
        return priors - (left * np.concatenate(distances, axis=2) + volumes) / 2


class _Scatter:
    """One scatter matrix, with the positions that the kernels need among its whitener's rows."""

    def __init__(
        self, whitener: Whitener, starts: np.ndarray, removed: np.ndarray, means: np.ndarray
    ) -> None:
        self.whitener, self.starts, self.removed, self.means = whitener, starts, removed, means

    def distances(self, subsets: Subsets) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What the kernels fill, and each subset's log determinant with every group in."""
        rows, logs = self.whitener.whiten(subsets)
        group_count, mean_count = self.means.shape
        distances = np.empty((self.starts[-1], len(subsets.parts), mean_count))
        shrinkages = np.empty((group_count, len(subsets.parts)))
        kernel = without_samples if group_count == len(distances) else without_groups
        layout = self.starts, self.removed, self.means, subsets.ends
        extend = subsets.change == "extend"
        kernel(np.ascontiguousarray(rows), *layout, subsets.sign, extend, distances, shrinkages)
        return distances, shrinkages, subsets.totals(logs)


def _starts(counts: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], counts.cumsum()])


def _compressed(rows: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A group with more rows than columns is replaced by a square of the same scatter."""
    width = rows.shape[1]
    if counts.max() <= width:
        return rows, counts
    groups = np.split(rows, counts.cumsum()[:-1])
    squares = [np.linalg.qr(own, mode="r") if len(own) > width else own for own in groups]
    return np.vstack(squares), np.minimum(counts, width)


def leave_out_proba(X: Any, y: Any, groups: Any = None, model: str = "lda") -> np.ndarray:
    """`[sample][class]`, from `lda` or `qda` fitted without the sample's group (or the sample)."""
    data = Labelled.of(X, y, groups)
    return softmax(LeaveOut(data, model).scores(data.columns))


def leave_out_predict(X: Any, y: Any, groups: Any = None, model: str = "lda") -> np.ndarray:
    """Each sample's likeliest class, by `leave_out_proba`."""
    return np.unique(y)[leave_out_proba(X, y, groups, model).argmax(axis=1)]
