"""The learned model: it weighs every signal by what customers went on to buy after earlier cut-offs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from endcap.next_purchase.features import Described, Features
from endcap.next_purchase.metrics import ideal_gain
from endcap.next_purchase.network import Choices, Weights, choices_of, train
from endcap.next_purchase.ranking import entries_at
from endcap.next_purchase.rules import Block, Proposals

MIN_CUSTOMERS = 50  # who bought one of their candidates
LEARNING_RATE, WEIGHT_DECAY = 0.02, 0.003
RIVAL_SHARES = {"next_basket": 0.4, "discover": 1}  # new products are bought too seldom to spare any evidence
LATER_BASKET_WEIGHT = 0.7  # baskets after the first are weaker evidence of it, but they steady the fit

Examples = dict[str, list[Choices]]  # by list name


@dataclass(frozen=True)
class Blend:
    features: Features
    networks: dict[str, Weights]

    def __call__(self, block: Block) -> Proposals:
        lists = {}
        for name, described in block.once(self.features.describe).items():
            candidates = described.candidates
            if name in self.networks:
                candidates = candidates.rescored(self.networks[name].shares(described.features, candidates.is_filled))
            lists[name] = candidates
        return self.features.affinity.with_categories(block, lists | {"buy_again": lists["next_basket"]})


def learn(periods: list[list[Examples]]) -> dict[str, Weights]:
    """Networks by list name; none if too few customers came back. Without one of its own, discover keeps affinity."""
    networks = {}
    for name in ("next_basket", "discover"):
        batches = [batch for blocks in periods for block in blocks for batch in block[name]]
        if sum(len(batch.sizes) for batch in batches) < MIN_CUSTOMERS:
            break
        networks[name] = train(batches, len(periods), LEARNING_RATE, WEIGHT_DECAY)
    return networks


def examples_of(block: Block, described: dict[str, Described], outcomes: pd.DataFrame) -> Examples:
    """Label the candidates with what they would have added to NDCG. `outcomes` has a row and an item for each line."""
    is_new = block.rules["product"].times_bought(outcomes["row"].to_numpy(), outcomes["item"].to_numpy()) == 0
    examples = {}
    for name, lines in (("next_basket", outcomes), ("discover", outcomes[is_new])):
        size = lines.groupby(["row", "basket_number"])["item"].transform("size")
        weight = LATER_BASKET_WEIGHT ** (lines["basket_number"] - 1)
        weight /= (weight / size).groupby(lines["row"]).transform("sum")
        lines = lines.assign(gain=weight / ideal_gain(size, block.options.list_length))[lines["item"] >= 0]
        shape = len(block.customers), block.customers.product_count
        matrix = sparse.csr_array((lines["gain"].to_numpy(np.float32), (lines["row"], lines["item"])), shape)
        candidates = described[name].candidates
        gains = entries_at(matrix, candidates.items) * candidates.is_filled
        examples[name] = choices_of(described[name].features, candidates.is_filled, gains, RIVAL_SHARES[name])
    return examples
