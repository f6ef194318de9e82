"""What went wrong, was left out or was assumed while reading."""

from dataclasses import dataclass, field

from osmia.errors import InputError
from osmia.findings import Finding, Severity

MOST_PROBLEMS = 1_000


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str


class DamagedError(InputError):
    """One file cannot be read. That is a problem to list; the other files still can."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Log:
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    _findings: dict[tuple[str, str], Finding] = field(default_factory=dict)

    @property
    def findings(self) -> list[Finding]:
        return list(self._findings.values())

    def problem(self, file: str, line: int | None, message: str, count: int = 1) -> None:
        """`count` is how often the fault occurs in the file; `line` is where it first does."""
        if count > 1:
            message += f" This happens {count:,} times in the file."
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(file, None if line is None else int(line), message))
        else:
            self.find("many-problems", f"Only the first {MOST_PROBLEMS:,} problems are listed.")

    def extend(self, other: "Log") -> None:
        for problem in other.problems:
            self.problem(problem.file, problem.line, problem.message)
        self.skipped += other.skipped
        self._findings = other._findings | self._findings

    def skip(self, file: str, reason: str) -> None:
        self.skipped.append(Skipped(file, reason))

    def find(
        self,
        code: str,
        message: str,
        next_step: str = "",
        severity: Severity = "warning",
        about: str = "",
    ) -> None:
        """Says a thing once for each `about`, however many files give cause."""
        self._findings.setdefault((code, about), Finding(code, message, severity, next_step))
