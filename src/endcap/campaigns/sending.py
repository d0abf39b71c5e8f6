"""Takes the top of a list, and says what a campaign on it could show."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection
from scipy.special import ndtri

from endcap.campaigns.adjustment import adjusted
from endcap.campaigns.records import read_records
from endcap.errors import InputError
from endcap.intervals import Z

POWER = 0.8
FEWEST_HELD_OUT = 30
STALE_DAYS = 7


@dataclass(frozen=True)
class Campaign:
    name: str
    list_name: str
    top: int | None
    days: int
    sent_at: datetime

    @property
    def ends_at(self) -> datetime:
        return self.sent_at + timedelta(days=self.days)


def assign(connection: DuckDBPyConnection, campaign: Campaign, records: Path, settings: dict[str, Any]) -> None:
    """Fills the table `assigned`. Records newer than the database count as those that endcap__contacts knows of do."""
    if connection.execute("from results.endcap__campaign_results where campaign = ?", [campaign.name]).fetchall():
        raise InputError(f"the campaigns input already has a campaign {campaign.name}. Choose another name.")
    connection.execute(
        f"""
        create temporary table assigned as
        with running as (
            select
                customer_id, bool_or(arm = 'holdout') as is_held_out,
                concat(min(campaign), count(*), max(campaign)) as seed
            from ({read_records(records, connection)})
            where ends_at > $sent_at and sent_at < $ends_at group by customer_id
        )
        select
            $name as campaign, customer_id, list_name, brand, product_ids, product_names,
            $sent_at as sent_at, $ends_at as ends_at, seed is not null as is_in_another,
            regexp_replace(customer_id, '^visitor:', '') as address,
            row_number() over (order by rank) as rank,
            case
                when seed is null then arm
                when ('0x' || md5($seed || ':' || seed || customer_id)[:8])::bigint / 2 ** 32 < $share then 'holdout'
                else 'contact'
            end as arm
        from results.endcap__contacts left join running using (customer_id)
        where list_name = $list_name and is_held_out is not true
        order by rank limit $top
        """,
        {
            **{name: getattr(campaign, name) for name in ("name", "list_name", "top", "sent_at", "ends_at")},
            "seed": settings["propensity_campaign"],
            "share": settings["propensity_holdout_share"],
        },
    )
    if not connection.sql("from assigned where arm = 'contact' limit 1").fetchall():
        sizes = connection.sql(
            "select list_name, count(*) from results.endcap__contacts group by all order by 1"
        ).fetchall()
        others = ", ".join(f"{name} has {count:,}" for name, count in sizes) or "endcap__methods says why"
        raise InputError(f"the list {campaign.list_name} has nobody to contact ({others}).")


def describe(connection: DuckDBPyConnection, campaign: Campaign) -> list[str]:
    [(contacted, held_out, shared, as_of)] = connection.sql("""
        select count_if(arm = 'contact'), count_if(arm = 'holdout'), count_if(is_in_another), max(as_of)
        from assigned, results.int_endcap__span
    """).fetchall()
    lines = [
        f"{contacted:,} to contact and {held_out:,} held out, "
        f"from {campaign.sent_at:%Y-%m-%d %H:%M} to {campaign.ends_at:%Y-%m-%d %H:%M}."
    ]
    if held_out < FEWEST_HELD_OUT:
        lines.append(
            "So small a holdout will show little. Take more people, or raise propensity_holdout_share and run again."
        )
    if held_out > 1:
        lines.append(_smallest_effect(connection, campaign.days, as_of, contacted, held_out))
    if shared:
        lines.append(
            f"{shared:,} of them are contacted by another running campaign, whose effect will include this one's."
        )
    if (age := (campaign.sent_at - as_of).days) > STALE_DAYS:
        lines.append(
            f"The list is from data that ends {age:,} days before the sending. Run on a fresh export if you can."
        )
    return lines


def _smallest_effect(connection: DuckDBPyConnection, days: int, as_of: datetime, contacted: int, held_out: int) -> str:
    """From how much the same people varied in the latest as many days, less what the twelve weeks before foretold."""
    query = """
        select
            sign(count(*) filter (is_order and age < $days)) as bought,
            coalesce(sum(spend) filter (age < $days), 0) as spend,
            ln(1 + count(*) filter (is_order and age >= $days)), coalesce(sum(spend) filter (age >= $days), 0)
        from assigned left join (
            select *, date_sub('day', purchased_at, $as_of) as age
            from results.int_endcap__campaign_sales where age < $days + 84
        ) using (customer_id)
        group by customer_id order by customer_id
    """
    past = np.array(connection.execute(query, {"days": days, "as_of": as_of}).fetchall(), float)
    one_arm, size = np.zeros(len(past), int), np.array([len(past)])
    bought, spend = (adjusted(past[:, column], past[:, [column + 2]], one_arm, size)[0].std() for column in (0, 1))
    reach = (Z + ndtri(POWER)) * np.sqrt(1 / contacted + 1 / held_out)
    if np.count_nonzero(past[:, 0]) < FEWEST_HELD_OUT:  # such as slipping customers, listed for their silence
        bought, spend = 0.5, np.sqrt(np.mean(past[:, 3] ** 2) * days / 84)
    money = f", or {reach * spend:,.2f} of spend a customer" if spend else ""
    return (
        f"The smallest effect that it would detect, {POWER:.0%} of the time, "
        f"is about {100 * reach * bought:.1f} more buyers in 100{money}."
    )
