"""The lists that can be sent, and what each campaign earned."""

from types import SimpleNamespace as Row

from endcap.report.blocks import Block, Heading, Prose, Section, Table, pick
from endcap.report.marts import SMALLEST_GROUP, Marts, grouped
from endcap.report.words import MISSING, day, joined, number, people, sentence_case, top_note

MOST_CAMPAIGNS, MOST_ARMS = 50, 20
LISTS = {"due": "Due for a product", "slipping": "Slipping", "nudge": "Worth a nudge", "likely": "Likely to buy"}
MEASURES = ["margin", "spend", "buyers", "orders"]  # the first that a campaign has is its headline
NONE_YET = "No campaign has been read out yet. Send a list, and run again once it has ended."


def section(marts: Marts) -> Section:
    lists = marts.rows("""
        select list_name, count_if(arm = 'contact') as contacted, count_if(arm = 'holdout') as held_out
        from endcap__contacts group by list_name order by contacted desc, list_name
    """)
    # An arm with few buyers hides the others too, as their effects would give it away.
    results = marts.rows(
        f"""
        with large as (
            select campaign, count(*) over () as campaign_count, max(sent_at) as latest from endcap__campaign_results
            where measure = 'buyers' group by campaign having min(total) >= {SMALLEST_GROUP}
            order by latest desc, campaign limit {MOST_CAMPAIGNS}
        )
        from endcap__campaign_results inner join large using (campaign)
        qualify dense_rank() over (partition by campaign order by arm != 'holdout', customer_count desc, arm)
            <= {MOST_ARMS}
        order by latest desc, campaign, list_position($1, measure), arm = 'holdout', customer_count desc, arm
        """,
        MEASURES,
    )
    if not results and not any(row.contacted >= SMALLEST_GROUP for row in lists):
        return Section(f"Too little data to show: no list has {SMALLEST_GROUP} or more people.")
    by_campaign = grouped(results, "campaign")
    views = [(name, view(name, rows)) for name, rows in by_campaign.items()]
    blocks: list[Block] = [lists_table(lists)] if lists else []
    if views:
        note = top_note(len(views), results[0].campaign_count, "latest")
        blocks += [Heading("What the campaigns earned"), *pick("Campaign", views, note)]
        last = next((rows[0] for rows in by_campaign.values() if rows[0].verdict), results[0])
        return Section(outcome(last), blocks, where="endcap__campaign_results")
    has_small = marts.first("from endcap__campaign_results limit 1")
    small = f"Each campaign has an arm with under {SMALLEST_GROUP} buyers, so see endcap__campaign_results."
    return Section(small if has_small else NONE_YET, blocks, where="endcap campaign NAME --list LIST")


def view(name: str, rows: list[Row]) -> list[Block]:
    return [Prose(outcome(rows[0])), results_table(name, rows)]


def outcome(row: Row) -> str:
    name = f"“{row.campaign}”, sent on {day(row.sent_at)},"
    if not row.verdict:
        return f"{name} has no verdict. {row.reason or ''}".strip()
    verb = {"gain": "earned", "loss": "lost", "unclear": "made no clear difference:"}[row.verdict]
    low, total, high = (
        value * (-1 if row.verdict == "loss" else 1)
        for value in (row.total_ci_low, row.total_effect, row.total_ci_high)
    )
    arm = "" if row.arm == "contact" else f" with “{row.arm}”"
    return joined(
        f"{name} {verb} {number(total)} in {row.measure}{arm} against its holdout "
        f"(95% interval {number(min(low, high))} to {number(max(low, high))}).",
        "Its arms already differed beforehand." if row.differed_before else "",
    )


def lists_table(lists: list[Row]) -> Table:
    return Table(
        "Lists that are ready to send",
        ["List", "Who is on it", "To contact", "Held out"],
        [[row.list_name, LISTS[row.list_name], people(row.contacted), people(row.held_out)] for row in lists],
        note="Only those who may be contacted. A person's arm is the same on every list.",
        text_columns=2,
        is_wide=True,
    )


def results_table(name: str, rows: list[Row]) -> Table:
    def interval(row: Row) -> str:
        return MISSING if row.effect is None else f"{number(row.total_ci_low)} to {number(row.total_ci_high)}"

    return Table(
        f"{name}: each arm against the holdout",
        ["Measure", "Arm", "Verdict", "Customers", "Per customer", "Effect on each", "Effect in all", "95% interval"],
        [
            [
                *(
                    sentence_case(row.measure),
                    row.arm,
                    sentence_case(row.verdict or MISSING),
                    number(row.customer_count),
                ),
                *(number(row.per_customer, 3), number(row.effect, 3), number(row.total_effect), interval(row)),
            ]
            for row in rows
        ],
        note="Everyone assigned counts, and returns are netted. The cost of sending is not taken off.",
        text_columns=3,
        is_wide=True,
    )
