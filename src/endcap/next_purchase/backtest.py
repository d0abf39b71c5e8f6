"""Score every model on the first basket after each cut-off, and choose one for each list."""

import operator
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from endcap.next_purchase import visitors
from endcap.next_purchase.blend import Examples, learn
from endcap.next_purchase.counts import EARLIEST, TEST, VALIDATION, Counts
from endcap.next_purchase.due_trials import DueModel, DueTrials
from endcap.next_purchase.metrics import choose, measures, summary
from endcap.next_purchase.network import Weights
from endcap.next_purchase.options import DEPTH, LISTS, Options
from endcap.next_purchase.periods import BASELINES, CONTENDERS, VARIANTS, Period
from endcap.next_purchase.ranking import Ranking, entries_at
from endcap.next_purchase.rules import Block
from endcap.parallel import in_parallel

FIRST_BASKET = "first_basket"
Scores = dict[tuple[str, str, str], pd.DataFrame]  # by level, list name and model: a row of measures for each customer


@dataclass(frozen=True)
class Lessons:
    """What a retailer's earlier cut-offs teach."""

    rows: list[dict[str, object]]  # of measures
    in_use: dict[str, str]  # by list name
    networks: dict[str, Weights]
    due: DueModel


def backtest(counts: Counts, retailer: str, options: Options) -> Lessons:
    """Walk forward in time. A period is scored with what was learned from the periods before it."""
    scores: dict[int, Scores] = {}
    networks: dict[str, Weights] = {}
    taught: list[list[Examples]] = []
    due = DueTrials(options.due_days)
    for cutoff in (EARLIEST, VALIDATION, TEST):
        if (shop := counts.shop(retailer, cutoff)) is None:
            continue
        period = Period(shop, counts.bought_after(retailer, cutoff, shop.catalogue), options)
        taught.append(period.examples)
        jobs: list[Callable[[], Any]] = [
            partial(_scores_at, counts, retailer, cutoff, period, networks),
            partial(learn, taught),
            partial(due.add, cutoff, period, counts.days_seen_after(cutoff)),
        ]
        scores[cutoff], networks, _ = in_parallel(operator.call, zip(jobs))

    in_use = {name: _in_use(scores.get(VALIDATION, {}), name, options, networks) for name in (*LISTS, FIRST_BASKET)}
    rows = list(due.rows())
    for cutoff, of_cutoff in scores.items():
        for (level, name, model), each in of_cutoff.items():
            labels = {"cutoff_index": cutoff, "level": level, "list_name": name, "model": model}
            rows.append(
                labels | {"is_in_use": model == in_use[name], "is_baseline": model in BASELINES} | summary(each)
            )
    return Lessons(rows, in_use, networks, due.fit())


def _scores_at(counts: Counts, retailer: str, cutoff: int, period: Period, networks: dict[str, Weights]) -> Scores:
    if cutoff == EARLIEST:
        return {}
    names = [name for name in _models(cutoff, period) if networks or name != "blend"]
    return _scores(period, names, networks) | _visitor_scores(counts, retailer, cutoff, period)


def _models(cutoff: int, period: Period) -> list[str]:
    names = [*CONTENDERS, *(["lately_viewed"] if period.shop.browsing is not None else [])]
    if cutoff == TEST:
        names += ["published", *(VARIANTS if period.options.scores_variants else ())]
    return names


def _in_use(validation: Scores, list_name: str, options: Options, networks: dict[str, Weights]) -> str:
    ndcg = {key[2]: each["ndcg"].to_numpy() for key, each in validation.items() if key[:2] == ("product", list_name)}
    if list_name == FIRST_BASKET:
        return choose(ndcg) if ndcg else visitors.MODELS[0]
    ndcg.pop("lately_viewed", None)  # it ranks no categories
    model = options.model if options.model != "best" else choose(ndcg) if ndcg else "blend"
    can_blend = ("discover" if list_name == "discover" else "next_basket") in networks
    return model if can_blend or model != "blend" else "affinity"


def _visitor_scores(counts: Counts, retailer: str, cutoff: int, period: Period) -> Scores:
    if not counts.has_visitors(retailer):
        return {}
    catalogue = period.shop.catalogue
    browsing, bought = counts.looked_at(cutoff, "visitor_key", catalogue), counts.bought_first(cutoff, catalogue)
    by_model = visitors.score_first_baskets(period.shop, browsing, bought, period.options.list_length)
    return {("product", FIRST_BASKET, model): each for model, each in by_model.items()}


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
