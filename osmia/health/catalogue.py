"""Every check, by its title in the report."""

from collections.abc import Callable

from osmia.health import baseline, channels, classes, missing
from osmia.health.days import check_days
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.duplicates import check_duplicates
from osmia.health.lengths import check_lengths
from osmia.health.mislabels import check_mislabels
from osmia.health.outliers import check_outliers
from osmia.health.saturation import check_saturation
from osmia.health.verdict import Verdict

OF_THE_DESIGN: dict[str, Callable[[Design], Verdict]] = {
    "Class and time of measuring": check_days,
    "Specimens in each class": classes.check_specimens,
    "Balance of the classes": classes.check_balance,
    "Spelling of the classes": classes.check_spellings,
}

OF_EACH_ARRAY: dict[str, Callable[[Design, Digest], Verdict]] = {
    "Class and baseline": baseline.check_baseline,
    "Class and ambient channels": baseline.check_ambient,
    "Class and missing readings": missing.check_missing_by_class,
    "Missing readings": missing.check_missing,
    "Constant sensors": channels.check_constant,
    "Stuck sensors": channels.check_stuck,
    "Identical sensors": channels.check_copies,
    "Saturated sensors": check_saturation,
    "Length of the recordings": check_lengths,
    "Duplicate samples": check_duplicates,
    "Outliers": check_outliers,
    "Mislabels": check_mislabels,
}
