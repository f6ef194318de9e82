"""The catalogue of classifiers. A new one is a class here and a name in `Classifier`."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import ConfigDict, Field
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from osmia import models
from osmia.models.conventions import one_hot
from osmia.models.discriminant import shrinkage_path
from osmia.models.least_squares import follow, pls_path
from osmia.models.svm import classifier_grid
from osmia.recipes.learner import Candidate, Counts, Gammas, Learner, Positives, Shares


class SVM(Learner):
    model_config = ConfigDict(title="Support vector machine")
    estimator = models.SupportVectorClassifier
    phrase = "an RBF support vector machine"
    uncalibrated = True
    model: Literal["svm"] = "svm"
    C: Positives = Field((0.5, 2, 8, 32, 128, 512), title="C")
    gamma: Gammas = (2**-7, 2**-5, 2**-3, 0.5, 2, 8)

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return classifier_grid(X, y, new, self.C, self.gamma)


class Forest(Learner):
    model_config = ConfigDict(title="Random forest")
    estimator = models.ForestClassifier
    phrase = "a forest of decision trees"
    model: Literal["forest"] = "forest"
    trees: Counts = Field((50,), title="Trees")
    extra: bool = Field(False, title="Cut at random (extra trees)")


class LDA(Learner):
    model_config = ConfigDict(title="Linear discriminant (LDA)")
    estimator = models.LinearDiscriminant
    phrase = "linear discriminant analysis"
    model: Literal["lda"] = "lda"
    shrinkage: Shares = Field((0.001, 0.01, 0.1, 0.5), title="Shrinkage")

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return shrinkage_path(X, y, new, self.shrinkage)


class QDA(Learner):
    model_config = ConfigDict(title="Quadratic discriminant (QDA)")
    estimator = models.QuadraticDiscriminant
    phrase = "quadratic discriminant analysis"
    model: Literal["qda"] = "qda"
    shrinkage: Shares = Field((0.001, 0.01, 0.1, 0.5), title="Shrinkage")


class PLSDA(Learner):
    model_config = ConfigDict(title="PLS-DA")
    estimator = models.PLSClassifier
    phrase = "partial least squares discriminant analysis"
    uncalibrated = True
    model: Literal["pls-da"] = "pls-da"
    components: Counts = Field((1, 2, 3, 4, 6, 8, 12, 16), title="Components")

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return follow(pls_path(X, one_hot(y), self.components), new)


class Network(Learner):
    model_config = ConfigDict(title="Back-propagation network")
    estimator = models.BackPropagationNetwork
    phrase = "a back-propagation network"
    model: Literal["network"] = "network"
    hidden_units: Counts = Field((10,), title="Hidden units")


class ExtremeLearning(Learner):
    model_config = ConfigDict(title="Extreme learning machine")
    estimator = models.ExtremeLearningMachine
    phrase = "an extreme learning machine"
    uncalibrated = True
    model: Literal["elm"] = "elm"
    hidden_units: Counts = Field((200,), title="Hidden units")
    penalty: Positives = Field((0.01, 0.1, 1, 10), title="Ridge penalty")


class Logistic(Learner):
    model_config = ConfigDict(title="Logistic regression")
    phrase = "logistic regression"
    model: Literal["logistic"] = "logistic"
    C: Positives = Field((0.1, 1, 10, 100), title="C")

    def build(self, candidate: Candidate, shape: tuple[int, ...], seed: int) -> Any:
        return LogisticRegression(**candidate, max_iter=2_000)


class NaiveBayes(Learner):
    model_config = ConfigDict(title="Naive Bayes")
    estimator = GaussianNB
    phrase = "Gaussian naive Bayes"
    model: Literal["naive-bayes"] = "naive-bayes"


class Neighbours(Learner):
    model_config = ConfigDict(title="Nearest neighbours (kNN)")
    phrase = "nearest neighbours"
    model: Literal["knn"] = "knn"
    neighbours: Counts = Field((1, 3, 5, 9), title="Neighbours")

    def build(self, candidate: Candidate, shape: tuple[int, ...], seed: int) -> Any:
        return KNeighborsClassifier(min(candidate["neighbours"], shape[0]))


class Tree(Learner):
    model_config = ConfigDict(title="Decision tree")
    estimator = DecisionTreeClassifier
    phrase = "a decision tree"
    model: Literal["tree"] = "tree"
    max_depth: Counts = Field((2, 4, 8, 32), title="Depth, at most")


class BoostedTrees(Learner):
    model_config = ConfigDict(title="Boosted trees")
    phrase = "gradient-boosted trees"
    model: Literal["boosted-trees"] = "boosted-trees"
    rounds: Counts = Field((50,), title="Rounds")

    def build(self, candidate: Candidate, shape: tuple[int, ...], seed: int) -> Any:
        # The usual 20 samples a leaf would leave a small study with no cut at all.
        return HistGradientBoostingClassifier(
            max_iter=candidate["rounds"],
            learning_rate=0.2,
            max_depth=4,
            min_samples_leaf=min(max(shape[0] // 20, 1), 20),
            early_stopping=False,
            random_state=seed,
        )


Classifier = Annotated[
    SVM
    | Forest
    | LDA
    | QDA
    | PLSDA
    | Network
    | ExtremeLearning
    | Logistic
    | NaiveBayes
    | Neighbours
    | Tree
    | BoostedTrees,
    Field(discriminator="model"),
]
