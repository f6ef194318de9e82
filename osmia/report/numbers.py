"""Numbers as they stand in sentences."""

import numpy as np


def percent(share: float) -> str:
    """Whole per cent, with a decimal where rounding would claim perfection."""
    digits = 1 if 0.99 < share < 1 else 0
    return f"{min(share, 0.999 if share < 1 else 1) * 100:.{digits}f}\N{NO-BREAK SPACE}%"


def quantity(value: float) -> str:
    """Three significant digits, without an exponent where people would not write one."""
    if value and not 1e-4 <= abs(value) < 1e7:
        return f"{value:.3g}"
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")
