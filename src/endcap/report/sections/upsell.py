"""What goes with a product, how well the scorers do, and the experiment."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Heading, Lookup, Prose, Section, Table
from endcap.report.charts import Axis, Series
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import TIMES, joined, number, percent, sentence_case, told_apart, top_note

MOST_PRODUCTS, MOST_PARTNERS, MOST_VARIANTS = 5000, 10, 20
LEAST_LIFT = 1.1
SCORERS = {"weighted_sum": "Weighted sum of pairs"}
NO_EXPERIMENT = Prose("No experiment to show. To measure one, give its log as the upsell_impressions input.")
PAIRS = f"from endcap__bought_together where shopper_count >= {SMALLEST_GROUP} and lift >= {LEAST_LIFT}"


def section(marts: Marts) -> Section:
    scores = marts.rows(f"""
        from endcap__upsell_evaluation where training_age_days = 0 and cart_count >= {SMALLEST_GROUP}
        order by is_in_use desc, value desc, scorer
    """)
    has_experiment = marts.first("from endcap__upsell_experiment limit 1") is not None
    variants = large_variants(marts)
    # The pair that says most: common, and far above chance.
    best = marts.first(f"""
        from ({PAIRS}) inner join (select product_id, recent_share from endcap__upsell_products) using (product_id)
        order by basket_count * ln(lift) desc, recent_share desc, product_id, rank limit 1
    """)
    if best is None:
        finding = f"No two products are bought together more than by chance, by {SMALLEST_GROUP} or more shoppers."
    else:
        finding = (
            f"Offer {with_category(best.paired_product_name, best.paired_category)} with "
            f"{with_category(best.product_name, best.category)}: {percent(best.confidence)} of its baskets hold both, "
            f"{times(best.lift)} times the usual rate."
        )
    return Section(
        joined(finding, experiment_finding(variants)),
        [
            *([partners(marts, best.product_id)] if best else []),
            Heading("How good are the offers?"),
            *accuracy(scores),
            *(experiment(variants) if has_experiment else [NO_EXPERIMENT]),
        ],
        where="endcap_upsell(cart, k)",
        accuracy=accuracy_finding(scores),
    )


def times(lift: float) -> str:
    return number(lift, 1 if lift < 10 else 0)


def with_category(name: str, category: str | None) -> str:
    """A name such as LEAN National does not say that it is beef."""
    return f"{name} [{category}]" if category and category.casefold() not in name.casefold() else name


def partners(marts: Marts, first: str) -> Lookup:
    query = f"""
        with shown as (
            select product_id, recent_share, count(*) over () as total
            from endcap__upsell_products semi join ({PAIRS}) using (product_id)
            order by product_id != $1, recent_share desc, product_id limit {MOST_PRODUCTS}
        )
        select
            product_id, product_name, category, paired_product_id, paired_product_name, paired_category,
            confidence, lift, total
        from ({PAIRS}) inner join shown using (product_id)
        qualify row_number() over (partition by product_id order by rank) <= {MOST_PARTNERS}
        order by product_id != $1, recent_share desc, product_id, rank
    """
    pairs = marts.rows(query, first)
    names = told_apart(
        {row.product_id: with_category(row.product_name, row.category) for row in pairs}
        | {row.paired_product_id: with_category(row.paired_product_name, row.paired_category) for row in pairs}
    )
    by_product = grouped(pairs, "product_id")
    lookup = Lookup(
        "Product",
        title="What goes with",
        axis="Share of its baskets that also hold this",
        note=joined(
            f"Up to {MOST_PARTNERS} partners, closest first.",
            f"“3{TIMES}” is three times as often as in all baskets.",
            f"Pairs under {LEAST_LIFT}{TIMES}, or with under {SMALLEST_GROUP} shoppers, are left out.",
            top_note(len(by_product), pairs[0].total, "best sellers"),
        ),
    )
    for product, rows in by_product.items():
        bars = [(names[row.paired_product_id], row.confidence, f"{times(row.lift)}{TIMES}") for row in rows]
        lookup.add(names[product], bars)
    return lookup


def scorer_name(row: Row) -> str:
    return SCORERS.get(row.scorer, sentence_case(row.scorer)) + (" (in use)" if row.is_in_use else "")


def accuracy_finding(scores: list[Row]) -> str:
    top_three = grouped(scores, "measure")["hit_rate_at_3"]
    baseline = next((row for row in top_three if row.scorer == "best_sellers" and not row.is_in_use), None)
    if baseline is None:
        return ""
    return (
        f"Three offers find a product hidden from a basket {percent(top_three[0].value)} of the time; "
        f"three best sellers, {percent(baseline.value)}."
    )


def accuracy(scores: list[Row]) -> list[Block]:
    top_three = grouped(scores, "measure")["hit_rate_at_3"]
    if not top_three:
        return [Prose("There are too few baskets with two or more products to test the offers.")]
    measures = {
        "hit_rate_at_1": "First",
        "hit_rate_at_3": "Top 3",
        "hit_rate_at_10": "Top 10",
        "coverage_at_10": "Range",
    }
    values = {(row.scorer, row.measure): row.value for row in scores}
    return [
        Chart(
            "How often three offers include the hidden product",
            charts.comparison(
                [scorer_name(row) for row in top_three],
                Axis("Share of test baskets", "share"),
                Series.of("", top_three, "value", "bar", interval=("ci_low", "ci_high")),
                column(top_three, "is_in_use"),
            ),
            note=f"One product was hidden from each of {number(top_three[0].cart_count)} baskets that no scorer had "
            "learnt from. Lines are 95% intervals.",
        ),
        Table(
            "The scorers side by side",
            ["Scorer", *measures.values()],
            [[scorer_name(row), *(percent(values.get((row.scorer, name))) for name in measures)] for row in top_three],
            note="How often the hidden product was the first offer, or in the top 3 or 10. Range is the share of "
            "products that reach some basket's top 10.",
        ),
    ]


def large_variants(marts: Marts) -> list[Row]:
    """A small control hides the others too, as their lifts would give it away."""
    return marts.rows(f"""
        select *, count(*) over () as total from endcap__upsell_experiment
        where converted_count >= {SMALLEST_GROUP}
            and not exists (from endcap__upsell_experiment where is_control and converted_count < {SMALLEST_GROUP})
        qualify row_number() over (order by is_control desc, conversion_rate desc, variant) <= {MOST_VARIANTS}
        order by is_control desc, variant
    """)


def experiment_finding(variants: list[Row]) -> str:
    if len(variants) < 2 or not variants[0].is_control:
        return ""
    if variants[0].is_split_as_planned is False:
        return "The experiment's groups are not the sizes planned, so its result cannot be trusted."
    control, best = variants[0], max(variants[1:], key=lambda row: row.conversion_rate)
    is_clear = best.adjusted_p_value is not None and best.adjusted_p_value < 0.025  # one-sided, to match the intervals
    return (
        f"In the experiment, {percent(best.conversion_rate)} took an offer under “{best.variant}” against "
        f"{percent(control.conversion_rate)} under “{control.variant}”: {'a' if is_clear else 'no'} clear gain."
    )


def experiment(variants: list[Row]) -> list[Block]:
    if not variants:
        return [
            Prose(f"The experiment is too small to show: its groups need {SMALLEST_GROUP} people who took an offer.")
        ]
    sizes = ", ".join(f"{number(row.unit_count)} in “{row.variant}”" for row in variants)
    is_suspect = variants[0].is_split_as_planned is False
    warning = Prose("The groups are not the sizes planned. Check the assignment before you use this.", is_warning=True)
    return [
        Heading("The experiment"),
        *([warning] if is_suspect else []),
        Chart(
            "Who took an offer, by variant",
            charts.comparison(
                column(variants, "variant"),
                Axis("Share who took at least one", "share"),
                Series.of(
                    "", variants, "conversion_rate", "bar", interval=("conversion_rate_low", "conversion_rate_high")
                ),
                [not row.is_control for row in variants],
            ),
            note=joined(
                f"Lines are 95% intervals. Shown to {sizes}. Variants with under {SMALLEST_GROUP} takers are left out.",
                top_note(len(variants), variants[0].total, "variants with the highest take-up, the control included"),
            ),
        ),
        *changes(variants),
    ]


def changes(variants: list[Row]) -> list[Block]:
    rows = []
    for row in variants:
        for name, label in (("conversion_lift", "Take-up"), ("revenue_lift", "Revenue each")):
            value, low, high = (getattr(row, name + end) for end in ("", "_low", "_high"))
            if None not in (value, low, high):
                rows.append([row.variant, label, f"{value:+.0%}", f"{low:+.0%} to {high:+.0%}"])
    note = "Counted by the unit that was randomised, such as the visitor."
    columns = ["Variant", "Measure", "Change", "95% interval"]
    return [Table("Change against the control", columns, rows, note, text_columns=2)] if rows else []
