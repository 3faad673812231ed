"""How far a share that was sampled may be off."""

from collections.abc import Iterable
from math import sqrt

_Z = 1.96


def margin_of(shares: Iterable[float], samples: int) -> float:
    """The widest 95% margin. It is half of Wilson's interval, which is not 0 for what was never seen."""
    widest = max(share * (1 - share) for share in shares)
    return round(_Z * sqrt(widest * samples + _Z**2 / 4) / (samples + _Z**2), 4)
