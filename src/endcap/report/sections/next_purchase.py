"""Accuracy against the baselines, repurchase cycles and regional differences, for each retailer."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Heading, Prose, Section, Table, pick
from endcap.report.charts import Axis, Series
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import day, joined, number, percent, sentence_case, told_apart, top_note

MOST_RETAILERS, MOST_REGIONS, MOST_CATEGORIES, MOST_CYCLES, MOST_FAVOURITES = 20, 30, 350, 12, 8
MODELS = {"personal_frequency": "Their usual products", "popular": "Best sellers", "published": "Published NextBuy"}
MOST_DUE = 50
LISTS = {"next_basket": "the next basket", "discover": "first-time purchases"}
LEVELS = {"category": "categories", "product": "products"}
MOST_REPEATED = "repeat_buyer_count desc, item_id"


def section(marts: Marts) -> Section:
    retailers = marts.rows(f"""
        select retailer, count(*) over () as total from endcap__regions
        group by retailer having sum(home_customer_count) >= {SMALLEST_GROUP}
        order by sum(home_customer_count) desc, retailer limit {MOST_RETAILERS}
    """)
    if not retailers:
        return Section(f"Too little data to show: no retailer has {SMALLEST_GROUP} or more known customers.")
    names = column(retailers, "retailer")
    scores, due, cycles, category_cycles, regions, favourites = (
        grouped(marts.rows(query, names), "retailer") for query in queries(MOST_CATEGORIES // len(names))
    )
    views = [
        (
            name,
            [
                *due_table(due[name]),
                *repurchase(cycles[name], category_cycles[name]),
                *regional(regions[name], favourites[name]),
                *accuracy(scores[name]),
            ],
        )
        for name in names
    ]
    return Section(
        finding(marts),
        pick("Retailer", views, top_note(len(names), retailers[0].total, "largest")),
        where="endcap campaign NAME --list due",
        accuracy=accuracy_finding(scores[names[0]], f" at {names[0]}" if len(names) > 1 else ""),
    )


def queries(most_categories: int) -> tuple[str, ...]:
    """What the retailers in $1 show. `total` is the length of a row's list before it was cut."""
    is_shown = "retailer in (select unnest($1))"
    scores = f"""
        from endcap__next_evaluation
        where {is_shown} and period = 'test' and level = 'product' and customer_count >= {SMALLEST_GROUP}
            and (is_in_use or is_baseline or model = 'published')
            and (is_in_use or (list_name, model) != ('discover', 'personal_frequency')) -- it has no new products
        order by is_in_use desc, recall desc, model
    """
    due = f"""
        select
            retailer, product_id, product_name, count(*) as customer_count,
            count(*) over (partition by retailer) as total, sum(probability::decimal(18, 6))::double as expected
        from endcap__repurchase_due where {is_shown} and status = 'due' and probability is not null
        group by retailer, product_id, product_name having customer_count >= {SMALLEST_GROUP}
        qualify row_number() over (partition by retailer order by customer_count desc, product_id) <= {MOST_DUE}
        order by customer_count desc, product_id
    """

    def cycles(key: str, condition: str = "true") -> str:
        return f"""
            select *, count(*) over (partition by retailer, {key}) as total from endcap__repurchase
            where {is_shown} and interval_days is not null and repeat_buyer_count >= {SMALLEST_GROUP} and {condition}
            qualify row_number() over (partition by retailer, {key} order by {MOST_REPEATED}) <= {MOST_CYCLES}
        """

    category_cycles = f"""
        with cycles as ({cycles("category", "level = 'product' and category is not null")}),
        categories as (
            select retailer, category, count(*) over (partition by retailer) as category_count
            from cycles group by retailer, category
            qualify row_number() over (partition by retailer order by max(total) desc, category) <= {most_categories}
        )
        from cycles inner join categories using (retailer, category) order by {MOST_REPEATED}
    """
    regions = f"""
        select *, count(*) over (partition by retailer) as total from endcap__regions
        where {is_shown} and customer_count >= {SMALLEST_GROUP}
        qualify row_number() over (partition by retailer order by basket_count desc, region) <= {MOST_REGIONS}
        order by basket_count desc, region
    """
    favourites = f"""
        select *, count(*) over chart as total from endcap__region_favourites
        semi join ({regions}) using (retailer, region)
        where ci_low > 1 and shopper_count >= {SMALLEST_GROUP}
        window chart as (partition by retailer, region, level)
        qualify row_number() over (chart order by rank) <= {MOST_FAVOURITES} order by rank
    """
    return scores, due, f"{cycles('level')} order by {MOST_REPEATED}", category_cycles, regions, favourites


def finding(marts: Marts) -> str:
    due = marts.rows("""
        select
            count(distinct customer_id) as customers, count(*) as products,
            sum(probability::decimal(18, 6)) as expected
        from endcap__repurchase_due where status = 'due' and probability is not null
    """)[0]
    if due.customers < SMALLEST_GROUP:
        return "Each customer has a list of products to show. Too few are due for one to send reminders."
    return (
        f"Remind {number(due.customers)} customers of {number(due.products)} purchases that are due within "
        f"{marts.setting('endcap_next_due_days')} days. Unprompted, they would make about {number(due.expected)}."
    )


def due_table(rows: list[Row]) -> list[Block]:
    cells = [[row.product_name, row.product_id, number(row.customer_count), number(row.expected)] for row in rows]
    note = top_note(len(rows), rows[0].total, "due for the most customers") if rows else ""
    columns = ["Product", "Id", "Customers due", "Expected to buy"]
    return [Table("Products that are due", columns, cells, note, text_columns=2, is_wide=True)] if rows else []


def accuracy_finding(scores: list[Row], place: str) -> str:
    rows = grouped(scores, "list_name")["next_basket"]
    if not rows:
        return "Customers have their lists, but the history is too short or too thin to test them."
    recall = {row.model: percent(row.recall) for row in rows}
    return (
        f"A list of {rows[0].k} products held {percent(rows[0].recall)} of what a customer bought next{place}. "
        f"Their usual products held {recall['personal_frequency']}, and best sellers {recall['popular']}."
    )


def accuracy(scores: list[Row]) -> list[Block]:
    by_list = grouped(scores, "list_name")
    drawn = [accuracy_chart(by_list[name], target) for name, target in LISTS.items() if by_list[name]]
    return [Heading("How good are the lists?"), *drawn] if drawn else []


def accuracy_chart(rows: list[Row], target: str) -> Chart:
    first = rows[0]
    return Chart(
        f"How well a list of {first.k} foresees {target}",
        charts.comparison(
            [MODELS.get(row.model, sentence_case(row.model)) + (" (in use)" if row.is_in_use else "") for row in rows],
            Axis("Share that was on the list (recall)", "share"),
            Series.of("", rows, "recall", "bar", interval=("recall_ci_low", "recall_ci_high")),
            column(rows, "is_in_use"),
        ),
        note=f"Tested on the first basket of {number(first.customer_count)} customers from {day(first.cutoff_at)}, "
        "which no model had seen. Lines are 95% intervals.",
    )


def item_names(rows: list[Row]) -> list[str]:
    return list(told_apart({row.item_id: row.item_name for row in rows}).values())


def repurchase(cycles: list[Row], category_cycles: list[Row]) -> list[Block]:
    heading = Heading("Repurchase cycles")
    if not cycles:
        return [heading, Prose(f"None to show: they need dates, and {SMALLEST_GROUP} customers who repeat an item.")]
    by_level, by_category = grouped(cycles, "level"), grouped(category_cycles, "category")
    shown = sorted(by_category, key=str.casefold)
    everything = [cycle_chart(by_level[level], plural) for level, plural in LEVELS.items() if by_level[level]]
    views = [(name, [cycle_chart(by_category[name], f"products in {name}")]) for name in shown]
    total = category_cycles[0].category_count if category_cycles else 0
    note = top_note(len(shown), total, "categories with the most repeated products")
    return [heading, *pick("Category", [("All categories", everything), *views], note)]


def cycle_chart(rows: list[Row], plural: str) -> Chart:
    shown = sorted(rows, key=lambda row: row.interval_days)
    days = Series("", [round(row.interval_days) for row in shown], "bar")
    return Chart(
        f"How soon {plural} are bought again",
        charts.rows(item_names(shown), Axis("Median days between purchases"), days),
        note=top_note(len(rows), rows[0].total, "with the most repeat buyers"),
    )


def regional(regions: list[Row], favourites: list[Row]) -> list[Block]:
    heading = Heading("Regional differences")
    if len(regions) < 2:
        return [
            heading,
            Prose("None to show: they need a region column in the transactions, with two regions or more."),
        ]
    by_region = grouped(favourites, "region")
    views = [(row.region, region_view(row, by_region[row.region])) for row in regions]
    return [heading, *pick("Region", views, top_note(len(regions), regions[0].total, "largest"))]


def region_view(region: Row, favourites: list[Row]) -> list[Block]:
    by_level = grouped(favourites, "level")
    size = f"It has {number(region.customer_count)} known customers and {percent(region.basket_share)} of the baskets."
    return [
        Prose(joined(size, "" if favourites else "Nothing sells clearly better there than elsewhere.")),
        *(favourites_chart(region.region, by_level[level], name) for level, name in LEVELS.items() if by_level[level]),
    ]


def favourites_chart(region: str, rows: list[Row], plural: str) -> Chart:
    return Chart(
        f"The {plural} favoured in {region}",
        charts.rows(
            item_names(rows),
            Axis("Times its share of purchases in the other regions", is_log=True, reference=1),
            Series.of("", rows, "lift", "dot", interval=("ci_low", "ci_high")),
        ),
        note=joined("Lines are 95% intervals.", top_note(len(rows), rows[0].total, "clearest")),
    )
