"""The report of what matters."""

from typing import Any

from osmia.figures.scores import bars_plot, trend_plot
from osmia.report import Figure, Findings, Report, Section, Table, Text
from osmia.report.blocks import Block, Tone
from osmia.result import Result

_ROLES = {
    "all": "Everything",
    "alone": "One sensor alone",
    "without": "Without one sensor",
    "window": "One window alone (s)",
    "duration": "Measuring time (s)",
    "size": "Training samples",
}
_METHOD = (
    "Each point is a model tuned and fitted anew on the same folds, with something taken away. "
    "The model is a quick one (Auto's linear model and SVM on one view), and sensors and seconds "
    "are judged on at most 500 training samples, so compare the points with each other, not with "
    "a full run. The best of many points is a little lucky: confirm a smaller array or a shorter "
    "sniff on new samples. Run the classification or quantification for the controls."
)


def report(result: Result) -> Report:
    rows, shares = result.rows("trials"), result.details["classes"]
    measure, whole = "Accuracy" if shares else "RMSE", rows[0]["value"]
    by_role = {role: [row for row in rows if row["role"] == role] for role in _ROLES}

    def bars(role: str, title: str, caption: str, best_first: bool) -> list[Block]:
        ranked = sorted(by_role[role], key=lambda row: row["skill"] or 0, reverse=best_first)
        drawn = bars_plot(ranked, "Sensor", measure, whole, shares)
        return [Figure(role, title, drawn, caption, wide=len(ranked) > 16)] if ranked else []

    def trend(role: str, title: str, caption: str, x_title: str) -> list[Block]:
        own = by_role[role]
        x = [sum(row["label"]) / 2 if role == "window" else row["label"] for row in own]
        drawn = trend_plot(x, own, x_title, measure, shares)
        return (
            [Figure(role, title, drawn, f"{caption} The band is a 95 % interval.")] if own else []
        )

    sections: dict[str, list[Block]] = {
        "What to know": [Findings(result.findings)] if result.findings else [],
        "Which sensors": [
            *bars("alone", "Each sensor alone", "The line marks the whole array.", True),
            *bars(
                "without",
                "The array without each sensor",
                "A bar at the line: the other sensors make up for this one.",
                False,
            ),
        ],
        "Which seconds": [
            *trend(
                "window", "Each window alone", "When the answer shows.", "Middle of the window (s)"
            ),
            *trend(
                "duration",
                "How short can a sniff be?",
                "Recordings cut short.",
                "Measuring time (s)",
            ),
        ],
        "How many samples": trend(
            "size", "Learning curve", "If it still moves, measure more.", "Training samples"
        ),
        "The numbers": [_table(rows, measure, ".1%" if shares else ".3g")],
        "How it was made": [Text(_METHOD)],
    }
    tone: Tone = "warning" if result.details["doubtful"] else "neutral"
    return Report(
        result.summary, tone, [Section(t, blocks) for t, blocks in sections.items() if blocks]
    )


def _table(rows: list[dict[str, Any]], measure: str, spec: str) -> Table:
    numbers = {measure: "value", "95 % from": "low", "95 % to": "high"}
    columns = {
        "Trial": [_ROLES[row["role"]] for row in rows],
        "Which": [_label(row["label"]) for row in rows],
    } | {title: [row[key] for row in rows] for title, key in numbers.items()}
    return Table("trials", "Every trial", columns, dict.fromkeys(numbers, spec), folded=True)


def _label(label: str | float | list[float]) -> str:
    if isinstance(label, list):
        return f"{label[0]:.4g} to {label[1]:.4g}"
    return label if isinstance(label, str) else f"{label:.4g}"
