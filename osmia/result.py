"""What an analysis found, and its stored form."""

import io
import math
import zipfile
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import orjson

from osmia.findings import Finding

FORMAT = 1


@dataclass
class Result:
    """Numbers only. Figures and prose are drawn from it when it is read.

    `tables` are `{name: {column: values}}`; `details` is whatever else the report needs, as
    JSON. `summary` is the answer in a sentence, for lists and the command line.
    """

    summary: str
    metrics: dict[str, float | None] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    tables: dict[str, dict[str, list[Any]]] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    model: Any = None
    # Filled in by the runner.
    spec: dict[str, Any] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    simulated: bool = False

    def __post_init__(self) -> None:
        for name, value in self.metrics.items():
            if value is not None and not math.isfinite(value):
                self.metrics[name] = None
                message = f"The metric {name} is not defined for these samples."
                self.findings.append(Finding("undefined-metric", message, "note"))
            elif value is not None:
                self.metrics[name] = float(value)

    def rows(self, table: str) -> list[dict[str, Any]]:
        """A table as one dict a row; empty if this result has no such table."""
        columns = self.tables.get(table, {})
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def to_json(self) -> dict[str, Any]:
        """What the command line and the API give."""
        return {
            "summary": self.summary,
            "metrics": self.metrics,
            "findings": [asdict(finding) for finding in self.findings],
            "predictions": self.rows("predictions"),
            "spec": self.spec,
            "versions": self.versions,
            "simulated": self.simulated,
        }

    def to_bytes(self) -> bytes:
        """A zip of result.json, one .npy an array and, if there is a model, model.skops."""
        described = {k: v for k, v in vars(self).items() if k not in ("arrays", "model")}
        stored = io.BytesIO()
        with zipfile.ZipFile(stored, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(
                "result.json",
                orjson.dumps({"format": FORMAT, **described}, option=orjson.OPT_SERIALIZE_NUMPY),
            )
            for name, array in self.arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
            if self.model is not None:
                import skops.io  # Takes a second to import, and pages never need it.

                archive.writestr("model.skops", skops.io.dumps(self.model))
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes, *, with_model: bool = False) -> "Result":
        """Ask for the model only of bytes that Osmia wrote: a crafted model file is not safe."""
        with zipfile.ZipFile(io.BytesIO(stored)) as archive:
            described = orjson.loads(archive.read("result.json"))
            if (version := described.pop("format")) > FORMAT:
                raise ValueError(f"Result format {version} needs a newer Osmia.")
            described["findings"] = [Finding(**finding) for finding in described["findings"]]
            result = cls(**described)
            for name in archive.namelist():
                if name.endswith(".npy"):
                    result.arrays[name.removesuffix(".npy")] = np.load(archive.open(name))
                elif name == "model.skops" and with_model:
                    import skops.io

                    model = archive.read(name)
                    own = skops.io.get_untrusted_types(data=model)
                    result.model = skops.io.loads(model, trusted=own)
        return result
