"""Makes records of one loaded file after another: readings, key, attributes and time."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from osmia.data import Record, Role, SensorArray
from osmia.findings import name_some
from osmia.readers import drafts
from osmia.readers.channels import Channels
from osmia.readers.keys import Keys
from osmia.readers.labels import Labels
from osmia.readers.loading import Loaded
from osmia.readers.problems import Log
from osmia.readers.remarks import remark_on
from osmia.readers.side_tables import file_names
from osmia.readers.sources import Source
from osmia.readers.survey import Survey
from osmia.readers.table import Table

_ROLES: dict[str, Role] = {"blank": "blank", "reference": "reference"}


class Assembly:
    def __init__(self, survey: Survey, log: Log) -> None:
        self._survey, self._log = survey, log
        self.layout = survey.resolved()
        self.labels = Labels(survey.layout, survey.lookups, log)
        self.keys = Keys(survey.keys_repeat, survey.joined, log)
        self.arrays: dict[str, SensorArray] = {}
        self._channels = Channels(self.layout, log)
        self._aware: bool | None = None
        for table in survey.tables:
            self._channels.learn(table, survey.planner.plan(table))

    def records(self, source: Source, loaded: Loaded) -> Iterator[Record]:
        if not (tables := [table for table in loaded.tables if self._survey.wants(table)]):
            self._log.extend(loaded.log)
            return
        if (in_path := self.labels.in_path(source)) is None:
            message = (
                f"The path does not fit {name_some(self.layout.patterns)}, so it was left out."
            )
            self._log.problem(source.path, None, message)
            return
        curves = self._survey.planner.kind_of(tables[0]) == "curve"
        defaults = self.labels.by_default(source, tables[0], curves)
        of_file = defaults | in_path
        names = file_names(source) if self._survey.lookups else []
        for lookup in self._survey.lookups:
            of_file |= lookup.row(names, of_file) or {}
        if self.keys.is_copy(source, loaded.digest, of_file):
            return
        self._log.extend(loaded.log)
        from_top = "/" not in source.path and not tables[0].label
        stem = self.keys.stem(source, loaded.digest, defaults["label"] if from_top else "")
        for table in tables:
            shared = {**self._origin(table), **table.attributes, **in_path}
            yield from self._of_table(table, stem, names, shared, defaults)

    def finish(self) -> None:
        self.keys.finish(list(self.arrays))
        self.labels.finish()

    def _of_table(
        self,
        table: Table,
        stem: str,
        names: list[str],
        shared: Mapping[str, str],
        defaults: Mapping[str, str],
    ) -> Iterator[Record]:
        plan = self._survey.planner.plan(table)
        remark_on(table, plan, self.layout, self._log, alone=not self._survey.several)
        if not (array := plan.array) or plan.misfit:
            return
        make = drafts.curves if array.kind == "curve" else drafts.vectors
        for draft in make(table, plan, self._channels.values(table, plan), self.layout, self._log):
            key = self.keys.key(stem, table, array.name, draft)
            if draft.key and key != draft.key:
                draft.attributes[plan.names[plan.places("key")[0]]] = draft.key
            attributes = self.labels.describe(
                {**draft.attributes, **shared}, defaults, [key, draft.key, table.sheet, *names]
            )
            self.keys.compare(key, attributes, table, draft.line)
            self.arrays[array.name] = array
            time = self._on_one_clock(draft.time)
            yield Record(key, array, draft.measurement, attributes, time, _role(attributes))

    def _origin(self, table: Table) -> dict[str, str]:
        """The file and the sheet as attributes, where they tell samples apart."""
        survey, layout = self._survey, self.layout
        stacked = survey.several and survey.planner.kind_of(table) == "vector" and not survey.joined
        origin = {"file": table.path} if stacked or layout.cut or layout.group == "file" else {}
        if table.sheet and (layout.sheet_attribute or (survey.several and not survey.joined)):
            origin[layout.sheet_attribute or "sheet"] = table.sheet
        return {name: value for name, value in origin.items() if name not in table.names}

    def _on_one_clock(self, time: datetime | None) -> datetime | None:
        """Times with and without a zone cannot be compared, so the first decides for all."""
        if time is None:
            return None
        if self._aware is None:
            self._aware = time.tzinfo is not None
        return time.replace(tzinfo=UTC if self._aware else None)


def _role(attributes: Mapping[str, str]) -> Role:
    said = next((value for name, value in attributes.items() if name.casefold() == "role"), "")
    return _ROLES.get(said.casefold(), "sample")
