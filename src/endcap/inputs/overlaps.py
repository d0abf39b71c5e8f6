"""A basket or an event that is in several files counts once, as the later export has it.

Files may also be parts of one table, with a basket's lines spread among them. Two files are exports that overlap only
if, in the baskets that they share, they mostly hold the same lines.
"""

from dataclasses import dataclass

from endcap.inputs.layout import Reader


@dataclass(frozen=True)
class Unit:
    key: str  # SQL for what is replaced whole
    line: str  # SQL for what two copies of it would both hold
    time: str


UNITS = {
    "transactions": Unit("basket_id, retailer, store_id, cast(purchased_at as date)", "product_id", "purchased_at"),
    "orders": Unit("basket_id, retailer, store_id, cast(purchased_at as date)", "basket_id", "purchased_at"),
    "events": Unit("customer_id, occurred_at", "event_type, product_id", "occurred_at"),
}


def supersede(rows: str, input_name: str, reader: Reader) -> str | None:
    """A query in which the earlier copies are set aside; None if there are none."""
    unit = UNITS.get(input_name)
    if not unit or len(order := _overlapping_files(rows, unit, reader)) < 2:
        return None

    # The later export is the one that reaches furthest in time, or else the last by name.
    dated = f"select *, list_position({order}, file_number) as lateness, row({unit.key}) as unit from {rows}"
    reader.rows(f"""
        create or replace temporary table endcap_superseded as
        with copies as (
            select lateness, unit, list(distinct row({unit.line})) as lines
            from ({dated}) where set_aside_as is null and lateness is not null
            group by all
        ),

        shared as (
            select
                earlier.lateness,
                earlier.unit,
                sum(len(list_intersect(earlier.lines, later.lines))) over two_files as same_lines,
                sum(least(len(earlier.lines), len(later.lines))) over two_files as possible_lines
            from copies as earlier
            inner join copies as later
                on earlier.unit is not distinct from later.unit and earlier.lateness < later.lateness
            window two_files as (partition by earlier.lateness, later.lateness)
        )

        select distinct lateness, unit from shared where 2 * same_lines > possible_lines
    """)
    if not reader.value("select true from endcap_superseded"):
        return None
    return f"""
        select given.* exclude (lateness, unit)
            replace (coalesce(given.set_aside_as, if(old.lateness is null, null, 'in_a_later_file')) as set_aside_as)
        from ({dated}) as given
        left join endcap_superseded as old on given.lateness = old.lateness and given.unit is not distinct from old.unit
    """


def _overlapping_files(rows: str, unit: Unit, reader: Reader) -> list[int]:
    """The files whose times may meet another's, earliest export first."""
    spans = f"""
        select
            file_number, min({unit.time}) as first_at, max({unit.time}) as last_at,
            count(*) > count({unit.time}) as has_undated
        from {rows} where set_aside_as is null group by all
    """
    found = reader.rows(f"""
        with spans as ({spans})
        select one.file_number from spans as one
        semi join spans as other on one.file_number != other.file_number and (
            (one.first_at::date <= other.last_at::date and other.first_at::date <= one.last_at::date)
            or (one.has_undated and other.has_undated)
        )
        order by one.last_at::date nulls first, one.file_number
    """)
    return [number for (number,) in found]
