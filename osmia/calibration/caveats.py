"""What a reader must know before quoting a calibration."""

from collections.abc import Callable

from osmia.calibration.merit import FEWEST_BLANKS, FEWEST_CONCENTRATIONS, Merit
from osmia.findings import Finding, counted, name_some

ENOUGH_BLANKS = 10
GOOD_FIT = 0.9
MORE_BLANKS = (
    f"Measure {ENOUGH_BLANKS} or more blanks among the samples, and give them the role blank or "
    "the concentration 0."
)


def remark(merit: Merit) -> str:
    """The one thing to know about a sensor's limits."""
    if not merit.curve.responds:
        return "No clear response"
    if merit.lod is None or merit.loq is None:
        return "Too few blanks" if merit.blanks < FEWEST_BLANKS else "Blanks show no noise"
    if merit.misses_blanks:
        return "Curve misses the blanks"
    if merit.lod > merit.highest:
        return "Limits above the highest standard"
    if merit.loq > merit.highest:
        return "LOQ above the highest standard"
    if merit.loq < merit.lowest:
        return "Limits extrapolated"
    return "LOD extrapolated" if merit.lod < merit.lowest else ""


def caveats(merits: dict[str, Merit | None]) -> list[Finding]:
    """`merits` are by the name of sensor and series."""
    fitted = {name: merit for name, merit in merits.items() if merit}
    live = {name: merit for name, merit in fitted.items() if merit.curve.responds}

    def those(holds: Callable[[Merit], object]) -> str:
        names = [name for name, merit in live.items() if holds(merit)]
        return "the sensors that respond" if len(names) == len(live) > 1 else name_some(names)

    findings = []
    if names := those(lambda merit: merit.blanks < FEWEST_BLANKS):
        message = f"There are no limits for {names}: they take at least {FEWEST_BLANKS} blanks."
        findings.append(Finding("too-few-blanks", message, next_step=MORE_BLANKS))
    if names := those(lambda merit: merit.blanks >= FEWEST_BLANKS and merit.lod is None):
        message = (
            f"There are no limits for {names}: the blanks all read exactly the same, so they say "
            "nothing of the noise."
        )
        step = "Import the blanks as they were measured, not set to zero or rounded."
        findings.append(Finding("blanks-without-noise", message, next_step=step))
    if names := those(lambda merit: merit.lod and merit.blanks < ENOUGH_BLANKS):
        fewest = counted(min(merit.blanks for merit in live.values() if merit.lod), "blank")
        message = f"The limits for {names} rest on as few as {fewest}. Quote them as a range."
        findings.append(Finding("few-blanks", message, next_step=MORE_BLANKS))
    if names := those(lambda merit: merit.misses_blanks):
        message = (
            f"For {names}, the curve does not pass through the blanks, so the limits are unsure."
        )
        step = "Calibrate on the low standards alone, and make blanks in the samples' own matrix."
        findings.append(Finding("curve-misses-blanks", message, next_step=step))
    if names := those(lambda merit: merit.lod and merit.lod < merit.lowest):
        message = (
            f"The limit of detection for {names} lies below the lowest standard. It is "
            "extrapolated, and holds only if the curve goes on unchanged."
        )
        step = "Confirm it with standards near the limit."
        findings.append(Finding("extrapolated-limit", message, next_step=step))
    if names := those(lambda merit: merit.loq and merit.loq > merit.highest):
        message = f"For {names}, even the highest standard is below the limit of quantification."
        step = "Use stronger standards, or steadier blanks."
        findings.append(Finding("limit-not-reached", message, next_step=step))
    if names := those(lambda merit: merit.curve.r2 < GOOD_FIT):
        message = f"The curve fits poorly for {names} (R² below {GOOD_FIT})."
        step = "If gases, instruments or days are mixed, give each its own curve."
        findings.append(Finding("poor-calibration", message, next_step=step))
    if names := name_some(name for name in fitted if name not in live):
        message = f"The response of {names} does not clearly follow the concentration."
        findings.append(Finding("no-response", message, "note"))
    if names := name_some(name for name in merits if name not in fitted):
        message = f"There is no curve for {names}: it takes {FEWEST_CONCENTRATIONS} concentrations."
        findings.append(Finding("too-few-concentrations", message, "note"))
    return findings
