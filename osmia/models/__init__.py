"""scikit-learn estimators, where scikit-learn has none or a quicker one is worth having."""

from osmia.models.cleaning import Cleaner, SignedLog, Standardiser
from osmia.models.discriminant import (
    DiscriminantProjection,
    LinearDiscriminant,
    QuadraticDiscriminant,
)
from osmia.models.extreme_learning import ExtremeLearningMachine
from osmia.models.forest import ForestClassifier, ForestRegressor
from osmia.models.kernel_ridge import KernelRidgeRegressor
from osmia.models.least_squares import PLSClassifier, PLSRegressor, RidgeRegressor
from osmia.models.perceptron import BackPropagationNetwork
from osmia.models.svm import SupportVectorClassifier, SupportVectorRegressor

__all__ = [
    "BackPropagationNetwork",
    "Cleaner",
    "DiscriminantProjection",
    "ExtremeLearningMachine",
    "ForestClassifier",
    "ForestRegressor",
    "KernelRidgeRegressor",
    "LinearDiscriminant",
    "PLSClassifier",
    "PLSRegressor",
    "QuadraticDiscriminant",
    "RidgeRegressor",
    "SignedLog",
    "Standardiser",
    "SupportVectorClassifier",
    "SupportVectorRegressor",
]
