"""Who is slipping or has lapsed, and the spend at risk."""

from types import SimpleNamespace as Row

from endcap.report.blocks import Block, Section, Table, pick
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import day, joined, number, percent, sentence_case, top_note

MOST_RETAILERS = 20
STATUSES = ["new", "steady", "slipping", "lapsed"]
TOTALS = """
    count(distinct customer_id) as customer_count,
    sum(probability::decimal(18, 6))::double as buyers,
    sum(expected_spend::decimal(18, 4))::double as spend, sum(spend_at_risk::decimal(18, 4))::double as at_risk
"""


def section(marts: Marts) -> Section:
    groups = marts.rows(
        f"""
        with groups as (
            select retailer, status, {TOTALS}, sum(customer_count) over (partition by retailer) as size
            from endcap__customer_outlook group by retailer, status having customer_count >= {SMALLEST_GROUP}
        )
        select *, count(distinct retailer) over () as total from groups
        qualify dense_rank() over (order by size desc, retailer) <= {MOST_RETAILERS}
        order by size desc, retailer, list_position($1, status)
        """,
        STATUSES,
    )
    if not groups:
        return Section(f"Too little data to show: no status has {SMALLEST_GROUP} or more customers.")
    days, by_retailer = marts.setting("endcap_outlook_days"), grouped(groups, "retailer")
    query = f"from endcap__outlook_evaluation where buyers >= {SMALLEST_GROUP} order by is_in_use desc, log_loss, model"
    trials = grouped(marts.rows(query), "retailer")
    views = [(name, [status_table(rows, days), *trial_table(trials[name])]) for name, rows in by_retailer.items()]
    return Section(
        finding(marts, days),
        pick("Retailer", views, top_note(len(views), groups[0].total, "largest")),
        where="endcap campaign NAME --list slipping",
        accuracy=accuracy(trials[groups[0].retailer], f" at {groups[0].retailer}" if len(views) > 1 else ""),
    )


def finding(marts: Marts, days: str) -> str:
    query = f"select status, {TOTALS} from endcap__customer_outlook group by status"
    found = {row.status: row for row in marts.rows(f"{query} having customer_count >= {SMALLEST_GROUP}")}
    slipping, lapsed = found.get("slipping"), found.get("lapsed")
    gone = f"{number(lapsed.customer_count)} have lapsed." if lapsed else ""
    if not slipping:
        return joined("Too few customers are slipping to make a list.", gone)
    stake = f", with {number(slipping.at_risk)} of spend at risk in the next {days} days" if slipping.at_risk else ""
    return joined(f"Win back {number(slipping.customer_count)} customers who are slipping{stake}.", gone)


def status_table(rows: list[Row], days: str) -> Table:
    return Table(
        f"Customers by status, and the next {days} days",
        ["Status", "Customers", "Expected to buy", "Expected spend", "Spend at risk"],
        [
            [sentence_case(row.status), *map(number, (row.customer_count, row.buyers, row.spend, row.at_risk))]
            for row in rows
        ],
        note="Each is judged against their own usual pace. Spend at risk is their usual spend less the expected.",
    )


def trial_table(trials: list[Row]) -> list[Block]:
    if not trials:
        return []
    first = trials[0]
    names = ["BG/NBD" if name == "bg_nbd" else sentence_case(name) for name in column(trials, "model")]
    cells = [
        [
            name + " (in use)" * row.is_in_use,
            number(row.expected_buyers),
            number(row.log_loss, 3),
            number(row.spend_error, 2),
        ]
        for name, row in zip(names, trials, strict=True)
    ]
    note = (
        f"{number(first.buyers)} of {number(first.customers)} customers bought in the test, "
        f"from {day(first.cutoff_at)}. Lower losses and errors are better."
    )
    return [Table("How good is the outlook?", ["Model", "Expected buyers", "Log loss", "Spend error"], cells, note)]


def accuracy(trials: list[Row], place: str) -> str:
    if not trials or trials[0].expected_buyers is None:
        return ""
    first = trials[0]
    return joined(
        f"In a test{place}, it expected {number(first.expected_buyers)} buyers, and {number(first.buyers)} bought.",
        first.shortfall_found
        and f"The tenth most at risk held {percent(first.shortfall_found)} of the spend that then fell away.",
    )
