"""A seeded, simulated omnichannel retailer with known answers. `truth` holds the planted values."""

from endcap.demo import truth
from endcap.demo.simulation import Shop, simulate

__all__ = ["Shop", "simulate", "truth"]
