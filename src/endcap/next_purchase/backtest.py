"""Score every model on the first basket after each cut-off, and choose one for each list."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from threadpoolctl import threadpool_limits

from endcap.intervals import Z
from endcap.next_purchase.blend import learn
from endcap.next_purchase.counts import EARLIEST, LIVE, TEST, VALIDATION, Counts
from endcap.next_purchase.metrics import measures
from endcap.next_purchase.network import Examples, Weights
from endcap.next_purchase.options import DEPTH, LISTS, Options
from endcap.next_purchase.periods import BASELINES, CONTENDERS, VARIANTS, Period
from endcap.next_purchase.ranking import Ranking, entries_at
from endcap.next_purchase.rules import Block
from endcap.warehouse import to_table

MEASURES = ("precision", "recall", "ndcg", "hit_rate", "auc")
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("retailer", "level", "list_name", "model")),
        ("cutoff_index", pa.int32()),
        ("is_in_use", pa.bool_()),
        ("is_baseline", pa.bool_()),
        ("customer_count", pa.int32()),
        *((name + end, pa.float64()) for name in MEASURES for end in ("", "_ci_low", "_ci_high")),
        ("weights", pa.list_(pa.float32())),
    ]
)

Scores = dict[tuple[str, str, str], pd.DataFrame]  # by level, list name and model: a row of measures for each customer


def backtest(counts: Counts, options: Options) -> pa.Table:
    """Rows of measures; and, at the live cut-off, a row for each list with its model and the blend's last weights."""
    with threadpool_limits(1):  # the arrays are small, and the result must not depend on the number of cores
        rows = [row for retailer in counts.retailers() for row in _rows(counts, retailer, options)]
    return to_table({name: [row.get(name) for row in rows] for name in SCHEMA.names}, SCHEMA)


def choose(ndcg: dict[str, np.ndarray]) -> str:
    """The first model that the best does not clearly beat, given each one's NDCG for the same customers."""
    best = max(ndcg.values(), key=np.mean)
    return next(name for name, own in ndcg.items() if not (best - own).mean() > _margin(best - own))


def _rows(counts: Counts, retailer: str, options: Options) -> Iterator[dict[str, object]]:
    """Walk forward in time. A period is scored with the networks learned from the periods before it."""
    scores: dict[int, Scores] = {}
    networks: dict[str, Weights] = {}
    taught: list[list[dict[str, Examples]]] = []
    for cutoff in (EARLIEST, VALIDATION, TEST):
        if (shop := counts.shop(retailer, cutoff)) is None:
            continue
        period = Period(shop, counts.next_baskets(retailer, cutoff), options)
        taught.append(period.examples)
        with ThreadPoolExecutor(1) as second_core:
            next_networks = second_core.submit(learn, taught)
            if cutoff != EARLIEST:
                names = CONTENDERS + (VARIANTS if cutoff == TEST else ())
                scores[cutoff] = _scores(period, [name for name in names if networks or name != "blend"], networks)
        networks = next_networks.result()

    in_use = {name: _in_use(scores.get(VALIDATION, {}), name, options, networks) for name in LISTS}
    for name, model in in_use.items():
        weights = networks[name].flat() if name in networks else None
        yield {"retailer": retailer, "cutoff_index": LIVE, "list_name": name, "model": model, "weights": weights}
    for cutoff, of_cutoff in scores.items():
        for (level, name, model), each in of_cutoff.items():
            labels = {"retailer": retailer, "cutoff_index": cutoff, "level": level, "list_name": name, "model": model}
            yield labels | {"is_in_use": model == in_use[name], "is_baseline": model in BASELINES} | _summary(each)


def _in_use(validation: Scores, list_name: str, options: Options, networks: dict[str, Weights]) -> str:
    ndcg = {key[2]: each["ndcg"].to_numpy() for key, each in validation.items() if key[:2] == ("product", list_name)}
    model = options.model if options.model != "best" else choose(ndcg) if ndcg else "blend"
    can_blend = ("discover" if list_name == "discover" else "next_basket") in networks
    return model if can_blend or model != "blend" else "affinity"


def _summary(each: pd.DataFrame) -> dict[str, float]:
    summary: dict[str, float] = {"customer_count": len(each)}
    for name in MEASURES:
        values = each[name].to_numpy()
        values = values[~np.isnan(values)]
        mean, margin = values.mean() if len(values) else np.nan, _margin(values)
        low, high = np.clip([mean - margin, mean + margin], 0, 1)
        summary |= {name: mean, f"{name}_ci_low": low, f"{name}_ci_high": high}
    return summary


def _margin(values: np.ndarray) -> float:
    """Half the width of a 95% interval for the mean."""
    return Z * values.std(ddof=1) / np.sqrt(len(values)) if len(values) > 1 else np.nan


def _scores(period: Period, names: list[str], networks: dict[str, Weights]) -> Scores:
    parts = defaultdict(list)
    for block, lines in period.returners:
        truths = _truths(block, lines[lines["basket_number"] == 1])
        for model_name in names:
            for (level, name), proposed in period.model(model_name, networks)(block).items():
                if len(truth := truths[level, name]):
                    ranking = block.rules[level].finish(name, proposed, DEPTH)
                    parts[level, name, model_name].append(_score(block, level, name, ranking, truth))
    return {key: pd.concat(each) for key, each in parts.items()}


def _truths(block: Block, basket: pd.DataFrame) -> dict[tuple[str, str], pd.DataFrame]:
    """For each level and list, the `row` and `item` of what was bought; -1 is an item not yet on sale."""
    categories = basket.dropna(subset="category").drop_duplicates(["row", "category"])
    by_level = {
        "product": basket,
        "category": categories.assign(item=block.shop.category_names.get_indexer(categories["category"])),
    }
    truths: dict[tuple[str, str], pd.DataFrame] = {}
    for level, rules in block.rules.items():
        lines = by_level[level]
        is_repeat = rules.times_bought(lines["row"].to_numpy(), lines["item"].to_numpy()) > 0
        truths |= {
            (level, "next_basket"): lines,
            (level, "buy_again"): lines[is_repeat],
            (level, "discover"): lines[~is_repeat],
        }
    return truths


def _score(block: Block, level: str, list_name: str, ranking: Ranking, truth: pd.DataFrame) -> pd.DataFrame:
    bought = block.rules[level].bought
    customers, items = bought.shape
    rows, columns = truth["row"].to_numpy(), truth["item"].to_numpy()
    known = rows[columns >= 0], columns[columns >= 0]
    is_wanted = sparse.csr_array((np.ones(len(known[0]), bool), known), bought.shape)
    is_hit = entries_at(is_wanted, ranking.items) & ranking.is_filled
    owned = np.diff(bought.indptr)
    possible = {"next_basket": items, "buy_again": owned, "discover": items - owned}[list_name]
    wanted = np.bincount(rows, minlength=customers)
    unwanted = possible - np.bincount(known[0], minlength=customers)
    asked = wanted > 0
    return pd.DataFrame(
        measures(is_hit[asked], ranking.is_filled[asked], wanted[asked], unwanted[asked], block.options.list_length)
    )
