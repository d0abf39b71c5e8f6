"""A seeded, simulated omnichannel retailer with known answers. `truth` holds the planted values."""

from functools import cache

import pyarrow as pa

from endcap.demo import truth, upsell
from endcap.demo.simulation import Shop, simulate

__all__ = ["Shop", "demo_inputs", "demo_shop", "simulate", "truth"]


@cache
def demo_shop() -> Shop:
    """The shop of `dbt build`."""
    return simulate()


def demo_inputs() -> dict[str, pa.Table]:
    """That shop's tables and upsell's optional ones, by the name of the input."""
    return vars(demo_shop()) | {
        "upsell_rules": upsell.rules_table(),
        "upsell_carts": upsell.carts_table(),
        "upsell_impressions": upsell.impressions_table(),
    }
