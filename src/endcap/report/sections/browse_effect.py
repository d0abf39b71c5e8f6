"""Whether viewing a brand goes with buying it."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Heading, Prose, Section, pick
from endcap.report.charts import Axis, Mark, Series
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import MOST_NAMED, joined, listed, people, sentence_case, spoken, top_note

MOST_IN_FOREST, MOST_IN_PICKER, MOST_PERIODS = 20, 60, 36
ODDS = Axis("Odds of buying, viewers against others (log scale)", is_log=True, reference=1)
SELECTED = "with a clear link, or else an estimate and the most viewers"
ACTIONS = {"will buy anyway": charts.BLUE, "worth a nudge": charts.ORANGE, "no sign": charts.GREY}
NO_ESTIMATE = Row(odds_ratio=None, ci_low=None, ci_high=None)

# Sums over periods count a customer many times, so a group must be large enough within one period.
IS_LARGE = f"least(browsed_bought + browsed_only, bought_only + neither) >= {SMALLEST_GROUP}"
BRANDS = f"""
    from endcap__browse_summary
    where odds_ratio > 0 and ci_low is not null and brand in (
        select brand from endcap__browse_effects where stratified_by = 'adjusted' and not has_gaps and {IS_LARGE}
    )
"""
STRATA = f"""
    from endcap__browse_strata
    where brand in (select unnest($1)) and stratified_by != 'adjusted' and not has_gaps and {IS_LARGE}
"""


def section(marts: Marts) -> Section:
    brands = marts.rows(f"{BRANDS} order by action = 'no sign', browser_count desc, brand limit {MOST_IN_PICKER}")
    if not brands:
        return Section(
            f"Too little data to show: no brand has an estimate from {SMALLEST_GROUP} or more viewers in a period "
            "without gaps."
        )
    design = marts.rows("""
        select period, replace(product_column, '_', ' ') as noun, (select count(*) from endcap__browse_summary) as total
        from endcap__browse_periods limit 1
    """)[0]
    level = f"{100 * float(marts.setting('endcap_browse_confidence')):g}%"
    strata, groups = (grouped(read(marts, column(brands, "brand")), "brand") for read in (largest_strata, first_groups))
    shown = sorted(brands, key=lambda row: (row.action == "no sign", -row.odds_ratio))
    views = [
        (f"{row.brand} ({row.action})", brand_view(row, groups[row.brand], strata[row.brand], design, level))
        for row in shown
    ]
    return Section(
        finding(marts),
        [
            forest(brands, design, level),
            Heading(f"One {design.noun} at a time"),
            *pick(design.noun.capitalize(), views, top_note(len(shown), design.total, SELECTED)),
        ],
        where="endcap campaign NAME --list nudge",
    )


def largest_strata(marts: Marts, brands: list[str]) -> list[Row]:
    """The latest periods of as many strata as a chart has colours. `total` counts those with an estimate."""
    query = f"""
        with recent as ({STRATA} qualify dense_rank() over (order by period_start desc) <= {MOST_PERIODS}),
        largest as (
            select brand, stratified_by, stratum, count(*) over chart as total
            from recent where ci_low is not null group by brand, stratified_by, stratum
            window chart as (partition by brand, stratified_by)
            qualify row_number() over (chart order by sum(browsed_only) desc, stratum) <= {len(charts.COLOURS)}
        )
        from recent inner join largest using (brand, stratified_by, stratum)
        order by stratified_by != 'gender', stratified_by, stratum, period_start
    """
    return marts.rows(query, brands)


def first_groups(marts: Marts, brands: list[str]) -> list[Row]:
    query = f"""
        select
            *,
            count(*) over (partition by brand) as total,
            row_number() over (partition by brand order by stratified_by != 'gender', stratified_by, stratum) as place
        from endcap__browse_actions semi join ({STRATA}) using (brand, stratified_by, stratum)
        where ci_low is not null
        qualify place <= {MOST_IN_FOREST} order by place
    """
    return marts.rows(query, brands)


def finding(marts: Marts) -> str:
    strongest = marts.rows(f"""
        select brand, action, odds_ratio, count(*) over (partition by action) as total {BRANDS} and action != 'no sign'
        qualify row_number() over (partition by action order by odds_ratio desc, brand) <= {MOST_NAMED}
        order by odds_ratio desc, brand
    """)
    if not strongest:
        return "Among similar customers, there is no clear sign that viewers are likelier to buy."
    query = f"""
        select brand, stratum from endcap__browse_nudges where brand in (select unnest($1)) and stratum != 'all'
        group by all having count(*) >= {SMALLEST_GROUP} order by all
    """
    only = {
        brand: f" ({listed(column(rows, 'stratum'))})"
        for brand, rows in grouped(marts.rows(query, column(strongest, "brand")), "brand").items()
    }
    names = {
        action: listed([row.brand + only.get(row.brand, "") for row in rows], rows[0].total)
        for action, rows in grouped(strongest, "action").items()
    }
    nudge, anyway, top = names.get("worth a nudge"), names.get("will buy anyway"), strongest[0]
    waiting = marts.rows("select count(distinct customer_id) as count from endcap__browse_nudges")[0].count
    return joined(
        f"Nudge {people(waiting)} customers who have viewed and not bought." if waiting else "",
        nudge and f"Viewers of {nudge} are worth a nudge.",
        anyway and f"Viewers of {anyway} will buy anyway.",
        f"The strongest clear link is for {top.brand}: {top.odds_ratio:.1f} times the odds of buying.",
    )


def forest(brands: list[Row], design: Row, level: str) -> Chart:
    shown = sorted(brands[:MOST_IN_FOREST], key=lambda row: -row.odds_ratio)
    return Chart(
        f"How much likelier viewers are to buy, by {design.noun}",
        charts.rows(
            [row.brand if row.action == "no sign" else f"{row.brand} ({row.action})" for row in shown],
            ODDS,
            Series("Crude", column(shown, "crude_odds_ratio"), "ring", charts.VERMILION),
            odds(f"Adjusted, with {level} interval", shown, "dot", charts.BLUE),
        ),
        note=joined(
            "At 1, viewing makes no difference. Crude compares viewers with everyone else. Adjusted compares customers "
            "who are as active on the site and have bought it as often before. These are links, not proof of cause.",
            "Advice is in brackets where the evidence is enough.",
            top_note(len(shown), design.total, SELECTED),
        ),
        is_wide=True,
    )


def brand_view(brand: Row, groups: list[Row], strata: list[Row], design: Row, level: str) -> list[Block]:
    lines: list[Block] = [
        stratum_lines(brand.brand, name, rows, design.period, level)
        for name, rows in grouped(strata, "stratified_by").items()
    ]
    absent = Prose(
        "No lines by gender or age: they need those columns in endcap_customers, and enough viewers in each."
    )
    overall = [group_forest(brand.brand, groups, level)] if groups else []
    return [Prose(brand.sentence), *overall, *(lines or [absent])]


def group_forest(brand: str, groups: list[Row], level: str) -> Chart:
    return Chart(
        f"{brand}: the link in each group of customers",
        charts.rows(
            [f"{sentence_case(row.stratified_by)}: {row.stratum}" for row in groups],
            ODDS,
            *(
                odds(
                    action.capitalize(), [row if row.action == action else NO_ESTIMATE for row in groups], "dot", colour
                )
                for action, colour in ACTIONS.items()
            ),
        ),
        note=joined(
            f"Adjusted, over all periods, with {level} intervals.",
            top_note(len(groups), groups[0].total, "that sort first"),
        ),
    )


def odds(name: str, rows: list[Row], mark: Mark, colour: str) -> Series:
    return Series.of(name, rows, "odds_ratio", mark, colour, interval=("ci_low", "ci_high"))


def stratum_lines(brand: str, stratified_by: str, rows: list[Row], period: str, level: str) -> Chart:
    periods = sorted(set(column(rows, "period_start")))
    strata = grouped([row for row in rows if row.ci_low is not None], "stratum")
    series = []
    for number, (name, estimates) in enumerate(strata.items()):
        known = {row.period_start: row for row in estimates}
        line = odds(name, [known.get(start, NO_ESTIMATE) for start in periods], "joined", charts.colour(number))
        line.at = periods
        series.append(line)
    return Chart(
        f"{brand}: the link each {period}, by {spoken(stratified_by)}",
        charts.plot(
            Axis(period.capitalize(), "date"), Axis("Odds ratio (log scale)", is_log=True, reference=1), *series
        ),
        note=joined(
            f"Not adjusted for activity or earlier purchases. Bars are {level} intervals. A point is left out where "
            f"there were under {SMALLEST_GROUP} viewers, no buyers, or gaps in the data.",
            top_note(len(strata), rows[0].total, "largest groups"),
            f"Shows the latest {MOST_PERIODS} periods." if len(periods) == MOST_PERIODS else "",
        ),
        is_wide=len(series) > 3,
    )
