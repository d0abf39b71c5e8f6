"""Run benchmarks by name. With none, runs those that have a peer, and the whole build."""

import argparse
from importlib import import_module

# Imported only when chosen: each timed process imports this file again, and a peer has library versions of its own.
USUAL = {
    "pairs": "pairs.main",
    "trees": "trees.main",
    "window_features": "propensity.main",
    "browse_tables": "browse_effect.main",
    "whole_build": "builds.whole_build",
}
LONG = {
    "browse_seeds": "browse_seeds.main",
    "command": "command.main",
    "growth": "builds.growth",
    "many_customers": "builds.many_customers",
    "awkward_shapes": "builds.awkward_shapes",
    "spill": "builds.spill",
    "hundred_million_lines": "builds.hundred_million_lines",
}

if __name__ == "__main__":
    benchmarks = USUAL | LONG
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(benchmarks))
    names = parser.parse_args().names or list(USUAL)
    if unknown := [name for name in names if name not in benchmarks]:
        parser.error(f"{unknown[0]} is not a benchmark. Choose from: {', '.join(benchmarks)}")
    for name in names:
        module, function = benchmarks[name].split(".")
        getattr(import_module(module), function)()
