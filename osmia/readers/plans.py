"""Which columns of a table are which channels of which array."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from osmia.data import Channel, Kind, SensorArray
from osmia.findings import name_some
from osmia.readers.layout import ROLE_KEYS, ColumnRole, Layout
from osmia.readers.roles import Guess, guess_roles
from osmia.readers.table import Table, column_names, fold
from osmia.readers.vocabulary import unit_in

_SINGLE: tuple[ColumnRole, ...] = ("key", "time", "date", "phase")


@dataclass(frozen=True)
class Plan:
    """Places are in the table; `channels` follows the array, with None for one that is absent."""

    names: list[str]
    guesses: list[Guess]
    attributes: list[int]
    array: SensorArray | None = None
    channels: tuple[int | None, ...] = ()
    misfit: str = ""
    surplus: str = ""

    def place(self, role: ColumnRole) -> int | None:
        return next(iter(self.places(role)), None)

    def places(self, *roles: ColumnRole) -> list[int]:
        return [place for place, guess in enumerate(self.guesses) if guess.role in roles]


class Planner:
    """A column keeps the role and the spelling that it was first given, so that files agree."""

    def __init__(self, layout: Layout, kind: Kind, keep: Collection[str]) -> None:
        self.layout, self.kind = layout, kind
        self.arrays: dict[str, SensorArray] = {}
        self._keep = {fold(name) for name in (*keep, *layout.map, layout.group or "")}
        self._known: dict[object, tuple[str, Guess]] = {}
        self._plans: dict[object, Plan] = {}
        self._instruments: dict[str, str] = {}
        self._several = False

    def learn(self, tables: Sequence[Table]) -> None:
        """Guesses from all tables of a shape at once. The most common shape sets the array."""
        shapes: dict[object, list[Table]] = defaultdict(list)
        for table in tables:
            shapes[table.shape].append(table)
        names = [fold(name) for alike in shapes.values() for name in alike[0].names]
        shared = {name for name in set(names) if len(shapes) > 1 and names.count(name) > 1}
        ordered = sorted(shapes.values(), key=lambda alike: -len(alike))
        for alike in ordered:
            self._guess(alike, shared)
        measured = {self._sensors(alike[0], self._roles(alike[0])) for alike in ordered}
        self._several = self.kind == "vector" and len(measured - {frozenset()}) > 1
        for alike in ordered:
            self.plan(alike[0])

    def plan(self, table: Table) -> Plan:
        identity = (table.instrument, *table.names)
        if identity not in self._plans:
            self._plans[identity] = self._plan(table)
        return self._plans[identity]

    def kind_of(self, table: Table) -> Kind:
        return self.layout.kind or table.kind or self.kind

    def _identity(self, table: Table, name: str) -> object:
        return table.instrument, fold(name), len(table.names) if name.isdecimal() else None

    def _guess(self, tables: Sequence[Table], shared: Collection[str] = ()) -> None:
        first = tables[0]
        if all(self._identity(first, name) in self._known for name in first.names):
            return
        guesses = guess_roles(tables, self.kind_of(first), shared, self.layout)
        for name, guess in zip(first.names, guesses, strict=True):
            self._known.setdefault(self._identity(first, name), (name, guess))

    def _roles(self, table: Table) -> list[Guess]:
        """The layout outranks `keep`, which outranks the format and the guesses."""
        layout = self.layout
        guesses = [self._known[self._identity(table, name)][1] for name in table.names]
        spare: ColumnRole = "attribute" if self.kind_of(table) == "vector" else "ignore"
        told = {table.find(column): role for column, role in layout.named_columns()}
        taken = {role for role in _SINGLE if getattr(layout, ROLE_KEYS[role]) is not None}
        for place, (name, guess) in enumerate(zip(table.names, guesses, strict=True)):
            if place in told:
                guess = Guess(told[place], guessed=False)
            elif fold(name) in self._keep and guess.role not in _SINGLE:
                guess = Guess("attribute", guessed=False)
            elif layout.others == "ignore":
                guess = Guess("ignore", guessed=False)
            elif guess.role in taken or (guess.role == "time" and guess.guessed and layout.rate_hz):
                guess = replace(guess, role=spare)
            elif guess.role in _SINGLE:
                taken.add(guess.role)
            guesses[place] = guess
        return guesses

    def _sensors(self, table: Table, guesses: list[Guess]) -> frozenset[str]:
        pairs = zip(table.names, guesses, strict=True)
        return frozenset(fold(name) for name, guess in pairs if guess.role == "sensor")

    def _plan(self, table: Table) -> Plan:
        self._guess([table])
        names = [self._known[self._identity(table, name)][0] for name in table.names]
        guesses = self._roles(table)
        wanted = {table.find(column) for column in self.layout.attributes}
        wanted |= {place for place, name in enumerate(names) if fold(name) in self._keep}
        attributes = [
            place
            for place, guess in enumerate(guesses)
            if guess.role == "attribute" or (guess.role in _SINGLE and place in wanted)
        ]
        plan = Plan(names, guesses, attributes)
        if not (sensors := self._sensors(table, guesses)):
            return plan
        array = self._array_for(table, sensors) or self._new_array(table, plan)
        places = {fold(names[place]): place for place in plan.places("sensor", "ambient")}
        channels = tuple(places.pop(fold(name), None) for name in array.names)
        lacking = [array.names[i] for i in array.sensors if channels[i] is None]
        extra = [names[place] for place in places.values()]
        misfit = f"It lacks {name_some(lacking)}, which the other files have" if lacking else ""
        if not table.has_header and (lacking or extra):
            count = len(plan.places("sensor", "ambient"))
            misfit = f"It has {count} channels where the other files have {len(channels)}"
        return replace(
            plan, array=array, channels=channels, misfit=misfit, surplus=name_some(extra)
        )

    def _array_for(self, table: Table, sensors: frozenset[str]) -> SensorArray | None:
        """Tables of rows may be different instruments; a curve that nearly fits is a faulty one."""
        for array in self.arrays.values():
            own = {fold(array.names[i]) for i in array.sensors}
            near = array.kind == "curve" and 2 * len(own & sensors) > min(len(own), len(sensors))
            alike = (array.kind, self._instruments[array.name]) == (
                self.kind_of(table),
                table.instrument,
            )
            if alike and (own == sensors or near):
                return array
        return None

    def _new_array(self, table: Table, plan: Plan) -> SensorArray:
        origin = table.sheet or table.path.partition("/")[0].rsplit(".", 1)[0]
        name = table.instrument or (origin if self._several or self.arrays else "Sensors")
        name = column_names([*self.arrays, name])[-1]
        curves = self.kind_of(table) == "curve"
        timed = plan.place("time") is not None or plan.place("date") is not None
        self._instruments[name] = table.instrument
        self.arrays[name] = SensorArray(
            name=name,
            instrument="tongue" if "tongue" in name.lower() else "nose",
            kind=self.kind_of(table),
            channels=tuple(
                Channel(
                    name=plan.names[place],
                    unit=table.units.get(table.names[place]) or unit_in(plan.names[place]),
                    role="sensor" if plan.guesses[place].role == "sensor" else "ambient",
                )
                for place in plan.places("sensor", "ambient")
            ),
            rate_hz=self.layout.rate_hz or table.rate_hz if curves and not timed else None,
            baseline_s=self.layout.baseline_s if curves else None,
        )
        return self.arrays[name]
