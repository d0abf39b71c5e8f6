"""What the command says when a run ends."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection


def summarise(connection: DuckDBPyConnection, build_notes: Sequence[str]) -> str:
    def rows(query: str) -> list[tuple]:
        return connection.sql(query).fetchall()

    settings = dict(rows("select setting_name, value from endcap__settings"))
    lines = ["The data is simulated.", ""] if settings["data_source"] == "simulated demo" else []

    totals = [note for (note,) in rows("select note from endcap__totals order by feed desc")]
    lines += [*(f"{note[0].upper()}{note[1:]}" for note in totals), "", "Methods"]
    for method, reason, shortage in rows(
        "select method, reason, shortage from endcap__methods order by has_run desc, method"
    ):
        outcome = f"did not run. {reason}" if reason else f"ran on little data. {shortage}" if shortage else "ran"
        lines.append(f"  {method:20}{outcome}")

    lines += ["", "Rows"]
    for name, used, set_aside in rows("""
        select
            input_name,
            coalesce(sum(row_count) filter (outcome = 'used'), 0),
            string_agg(format('{:,} {}', row_count, replace(check_name, '_', ' ')), ', ' order by row_count desc)
                filter (outcome = 'set_aside')
        from endcap__data_quality group by 1 order by 2 desc, 1
    """):
        lines.append(f"  {name:19} {used:,} used" + (f"; set aside: {set_aside}" if set_aside else ""))

    notes = [
        f"{rate:.0%} of web visitors are linked to a customer."
        for (rate,) in rows("select match_rate from endcap__identity_match where match_rate > 0")
    ]
    if candidates := rows("""
        select product_name from endcap__non_merchandise_candidates
        group by 1 order by max(basket_count) desc, 1 limit 3
    """):
        examples = ", ".join(name for (name,) in candidates)
        notes.append(f"Some products may not be merchandise ({examples}): see endcap__non_merchandise_candidates.")
    notes += [note[0].upper() + note[1:] for note in build_notes if note not in totals and "the demo" not in note]
    if notes:
        lines += ["", "Notes", *(f"  {note}" for note in notes)]
    return "\n".join(lines)
