"""Do all recordings last equally long?"""

import numpy as np

from osmia.findings import Finding, counted
from osmia.health.chance import telling_column
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import NotChecked, Verdict

TOLERANCE = 0.1


def check_lengths(design: Design, digest: Digest) -> Verdict:
    if digest.array.kind != "curve":
        raise NotChecked("These measurements are not curves.")
    seconds = np.array(
        [np.ptp(one.seconds) if one else np.nan for one in digest.block.measurements]
    )
    usual = np.nanmedian(seconds)
    departure = np.abs(seconds - usual)
    if not (departure > TOLERANCE * usual).any():
        return Verdict()
    # Recordings that are stopped by hand all differ a little.
    odd = np.flatnonzero(departure > max(TOLERANCE * usual, 6 * np.nanmedian(departure)))
    chart = design.in_run_order(
        seconds, "Length of each recording", "Length (s)", "Odd lengths are ringed."
    )
    flagged = {row: f"Lasts {seconds[row]:.4g} s, not {usual:.4g} s" for row in odd.tolist()}

    rows = np.flatnonzero((design.classes >= 0) & digest.measured)
    by_class = (seconds[rows, None], design.classes[rows], design.groups[rows])
    if len(rows) and telling_column(*by_class) is not None:
        finding = Finding(
            "length-predicts-label",
            f"The length of the recordings depends on {design.subject}, from "
            f"{np.nanmin(seconds):.4g} to {np.nanmax(seconds):.4g} s. A model may be recognising "
            "the procedure, not the sample.",
            next_step="Analyse a window that all recordings cover, and use one procedure for all.",
        )
    elif len(odd):
        finding = Finding(
            "odd-length",
            f"{counted(len(odd), 'recording is', 'recordings are')} much shorter or longer than "
            f"the usual {usual:.4g} s: {design.name_rows(odd)}.",
            next_step="Exclude recordings that were cut off, or analyse a window that all cover.",
        )
    else:
        return Verdict()
    return Verdict(finding, chart, flagged)
