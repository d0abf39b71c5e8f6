"""Gains, calibration, the cost trade-off, and what drives the score."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Facts, Prose, Section, Table
from endcap.report.charts import Axis, Series
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import day, joined, number, people, percent, sentence_case

BASELINES = {"most_active": ("Most active first", charts.VERMILION), "most_recent": ("Most recent first", charts.GREEN)}


def section(marts: Marts) -> Section:
    model = marts.first(f"from endcap__propensity_model where scored_count >= {SMALLEST_GROUP}")
    if model is None:
        return Section(f"Too little data to show: under {SMALLEST_GROUP} visitors were active lately.")
    contacts = marts.rows("select count(*) as count from endcap__propensity_scores where decision = 'contact'")[0].count
    facts = {
        "Visitors scored": number(model.scored_count),
        "Worth contacting": people(contacts),
        "For purchases from": day(model.horizon_starts_at),
        "Until": day(model.horizon_ends_at),
    }
    blocks: list[Block] = [Facts(facts)]
    if not model.is_calibrated:
        # The mart's reason may count a handful of buyers, so it is not quoted.
        warning = "There is too little history to fit a model, so visitors are ranked by their activity alone."
        blocks.append(Prose(f"{warning} endcap__propensity_model says what is lacking.", is_warning=True))
    elif model.caution:
        blocks.append(Prose(model.caution, is_warning=True))

    gains = []
    if marts.first(f"from endcap__propensity_evaluation where is_in_use and buyers >= {SMALLEST_GROUP}"):
        gains = marts.rows(f"""
            from endcap__propensity_gains where (is_in_use or is_baseline) and visitors >= {SMALLEST_GROUP}
            order by is_in_use desc, model, top_share
        """)
        blocks += [gains_table(gains), gains_chart(gains), *calibration(marts), *costs(marts)]
    blocks += drivers(marts)
    audience = f"Of {number(model.scored_count)} recent visitors, {people(contacts)} are worth contacting."
    if model.expected_buyers and contacts >= SMALLEST_GROUP:
        audience += (
            f" Unprompted, about {number(model.expected_buyers)} of them would buy by {day(model.horizon_ends_at)}."
        )
    return Section(audience, blocks, where="endcap campaign NAME --list likely", accuracy=finding(gains))


def finding(gains: list[Row]) -> str:
    top_tenth = [row for row in gains if row.top_share == 0.1]
    baseline = next((row for row in top_tenth if row.model == "most_active"), None)
    if baseline is None:
        return "There were too few buyers to show a test of the ranking."
    return (
        f"In a test, the top tenth by score held {percent(top_tenth[0].buyer_share)} of the buyers; "
        f"the most active tenth held {percent(baseline.buyer_share)}."
    )


def gains_table(gains: list[Row]) -> Table:
    by_activity = {row.top_share: row.buyers for row in gains if row.model == "most_active"}
    return Table(
        "Contacts and buyers, in the test",
        ["Top share", "Contacts", "Buyers among them", "Buyers among as many of the most active"],
        [
            [
                f"{100 * row.top_share:g}%",
                number(row.visitors),
                people(row.buyers),
                people(by_activity.get(row.top_share)),
            ]
            for row in gains
            if row.is_in_use
        ],
        note="What contacting the top of the ranking would have reached. It does not say how many it would sway.",
    )


def gains_chart(gains: list[Row]) -> Chart:
    lines = []
    for model, rows in grouped(gains, "model").items():
        name, colour = BASELINES.get(model, ("By score", charts.BLUE))
        lines.append(
            Series(name, [0, *column(rows, "buyer_share")], "joined", colour, at=[0, *column(rows, "top_share")])
        )
    return Chart(
        "Gains: how many buyers the top of the ranking reaches",
        charts.plot(
            Axis("Share of visitors contacted", "share"),
            Axis("Share of buyers reached", "share"),
            *lines,
            Series("At random", [0, 1], "dashed", charts.GREY, at=[0, 1]),
        ),
        note="Measured on purchases that the model had not seen.",
    )


def calibration(marts: Marts) -> list[Block]:
    bands = marts.rows(f"""
        from endcap__propensity_calibration where visitors >= {SMALLEST_GROUP} and mean_probability is not null
        order by top_share
    """)
    if not bands:
        return []
    seen = Series.of("Bands of visitors", bands, "buying_rate", "dot", interval=("buying_rate_low", "buying_rate_high"))
    seen.at = column(bands, "mean_probability")
    ends = [0, max(seen.at)]
    chart = Chart(
        "Calibration: whether the predicted chances came true",
        charts.plot(
            Axis("Predicted chance of buying", "share"),
            Axis("Share who bought", "share"),
            seen,
            Series("As predicted", ends, "dashed", charts.GREY, at=ends),
        ),
        note="Points near the dashed line mean that a score can be read as a probability. Bars are 95% intervals.",
    )
    return [chart]


def costs(marts: Marts) -> list[Block]:
    rows = marts.rows(f"""
        select *, contacts / (cost_of_contacting_all + buyers_reached + buyers_missed) as contacted_share
        from endcap__propensity_costs where contacts >= {SMALLEST_GROUP} order by missed_buyer_cost
    """)
    if not rows:
        return []
    at, chosen = column(rows, "missed_buyer_cost"), next((row for row in rows if row.is_in_use), None)
    chart = Chart(
        "Cost trade-off: who is contacted at each cost",
        charts.plot(
            Axis(
                "Cost of a missed buyer, in wasted contacts",
                is_log=True,
                reference=chosen.missed_buyer_cost if chosen else None,
            ),
            Axis("Share, in the test", "share"),
            Series("Buyers reached", column(rows, "recall"), "joined", at=at),
            Series("Visitors contacted", column(rows, "contacted_share"), "joined", charts.VERMILION, at=at),
            Series("Contacts who bought", column(rows, "precision"), "joined", charts.GREEN, at=at),
        ),
        note=joined(cost_note(chosen) if chosen else "", "endcap_propensity_missed_buyer_cost sets the cost."),
    )
    return [chart]


def cost_note(row: Row) -> str:
    return (
        f"The dotted line is the cost in use, {row.missed_buyer_cost:.3g}: {number(row.contacts)} contacts, "
        f"who held {people(row.buyers_reached)} buyers. "
        f"It would have cost {number(row.total_cost)} "
        f"wasted contacts in all, against {number(row.cost_of_contacting_all)} for contacting everyone and "
        f"{number(row.cost_of_contacting_none)} for contacting nobody."
    )


def drivers(marts: Marts) -> list[Block]:
    signals = marts.rows("from endcap__propensity_importance where importance > 0 order by importance desc, signal")
    if not signals:
        return []
    chart = Chart(
        "What drives the score",
        charts.rows(
            [sentence_case(row.signal) for row in signals],
            Axis("Share of all movement in the scores", "share"),
            Series.of("", signals, "importance", "bar"),
        ),
        note="How far each signal moves visitors' scores, up or down, from a typical visitor's.",
    )
    return [chart]
