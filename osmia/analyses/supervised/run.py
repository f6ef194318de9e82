"""Plans and computes a classification or a quantification."""

from dataclasses import dataclass

from sklearn.pipeline import Pipeline

from osmia.analyses.supervised.contenders import check_names, lineup, other_level, window_findings
from osmia.analyses.supervised.controls import control_trials, permutation_trials
from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.trials import Outcome, Trial, run_split
from osmia.recipes.recipe import Contender
from osmia.signals.tables import Tables
from osmia.validation.blend import Blend
from osmia.validation.splits import Split

# One split of a trial; or None, the model that learns from all samples.
Part = tuple[Trial, Split] | None


@dataclass(frozen=True)
class Run:
    """The first trial of each target is its main one. `other_level` is its last contender."""

    study: Study
    trials: list[Trial]
    tables: Tables
    other_level: Contender | None

    @property
    def headline(self) -> Contender:
        return self.trials[0].contenders[0]


def plan(study: Study) -> tuple[Run, list[Part]]:
    return plan_contenders(study, lineup(study), other_level(study))


def plan_contenders(
    study: Study, contenders: list[Contender], other: Contender | None = None
) -> tuple[Run, list[Part]]:
    """The first contender is the headline, and gives the final model."""
    check_names(study, contenders)
    study.findings.extend(window_findings(study, contenders))
    splits = study.splits(study.y[:, 0])
    trials = []
    for target, y in enumerate(study.y.T):
        main = Trial("main", [*contenders, *filter(None, [other])], y, splits, target)
        trials += [main, *control_trials(study, main), *permutation_trials(study, main)]
    views = (r.features for trial in trials for c in trial.contenders for r in c.recipes)
    run = Run(study, trials, study.tables(views), other)
    return run, [None, *((trial, split) for trial in trials for split in trial.splits)]


def compute(run: Run, part: Part) -> Pipeline | list[Outcome]:
    study = run.study
    if part is not None:
        return run_split(*part, run.tables, study.groups, study.spec.seed)
    blend = Blend(run.headline, study.classes, study.spec.seed)
    blend.fit(run.tables, study.y, study.groups)
    views = (member.recipe.features for fit in blend.fits_ for member in fit.members)
    return Pipeline([("features", study.extractor.with_views(views)), ("blend", blend)])
