"""A seeded, simulated omnichannel retailer with known answers. `truth` holds the planted values."""

from functools import cache

from endcap.demo import truth
from endcap.demo.simulation import Shop, simulate

__all__ = ["Shop", "demo_shop", "simulate", "truth"]


@cache
def demo_shop() -> Shop:
    """The shop of `dbt build`, simulated once for all its inputs."""
    return simulate()
