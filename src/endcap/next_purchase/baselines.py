"""The models that any other has to beat."""

from endcap.next_purchase.options import LISTS
from endcap.next_purchase.ranking import Ranking, Reason, entries_at
from endcap.next_purchase.rules import Block, Proposals


def popular(block: Block) -> Proposals:
    """Recent best sellers."""
    proposals = {}
    for level, rules in block.rules.items():
        proposals[level, "next_basket"] = rules.reserve("next_basket")
        proposals[level, "buy_again"] = rules.bought_by(rules.sales_of_bought, "buy_again")
        proposals[level, "discover"] = rules.reserve("discover")
    return proposals


def personal_frequency(block: Block) -> Proposals:
    """What the customer has bought most often; best sellers break ties and stand in for anything new."""
    proposals = {}
    for level, rules in block.rules.items():
        proposals[level, "next_basket"] = rules.bought_by(rules.bought.data + rules.sales_of_bought, "next_basket")
        proposals[level, "buy_again"] = rules.reserve("buy_again")
        proposals[level, "discover"] = rules.reserve("discover")
    return proposals


def lately_viewed(block: Block) -> Proposals:
    """What the customer has looked at and not bought since, latest first."""
    assert block.looks is not None
    looked_at = Ranking.of_sparse(block.looks.freshness, Reason.LOOKED_AT)
    bought = entries_at(block.customers.matrix(1 / (1 + block.customers.column("days_since_last"))), looked_at.items)
    return {("product", name): looked_at.where(looked_at.scores > bought) for name in LISTS}
