"""Kubernetes' resource quantities, such as 10Gi, 1.5G, 500m and 1e9."""

import re
from fractions import Fraction

_QUANTITY = re.compile(
    r"\+?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE]([-+]?[0-9]{1,2})|([KMGTPE]i|[numkMGTPE]))?"
)
_UNITS = {unit: Fraction(1000) ** power for power, unit in enumerate(("n", "u", "m", "", *"kMGTPE"), -3)}
_UNITS |= {f"{unit}i": Fraction(1024) ** power for power, unit in enumerate("KMGTPE", 1)}


def parse_quantity(value: object) -> Fraction | None:
    """None for anything that is not a quantity of zero or more."""
    found = _QUANTITY.fullmatch(str(value))
    if not found:
        return None
    number, exponent, unit = found.groups("")
    return Fraction(number) * Fraction(10) ** int(exponent or 0) * _UNITS[unit]
