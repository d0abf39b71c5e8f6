"""endcap's window features in pandas: integer ids, one sort, a slice for each window and no Python loop over rows."""

import numpy as np
import pandas as pd

DAY = pd.Timedelta(days=1)
HISTORY_DAYS, LOOKBACK_DAYS = 14, 90
STEPS = ["view", "category_view", "cart", "checkout", "purchase"]


def window_features(log: pd.DataFrame, as_of: pd.Timestamp, cutoffs: list[pd.Timestamp]) -> pd.DataFrame:
    visitor, ids = pd.factorize(log.customer_id)
    events = pd.DataFrame(
        {
            "visitor": visitor,
            "time": log.occurred_at,
            "slot": np.ceil((as_of - log.occurred_at) / (DAY / 48)).astype("int32"),
            "category": log.category.astype("category"),
            "action": True,
        }
        | {step: (log.event_type == step).to_numpy(bool) for step in STEPS}
    ).sort_values("time", ignore_index=True)
    previous = events.groupby("visitor").slot.shift(fill_value=10**9)
    events["starts_slot"] = previous > events.slot
    events["starts_visit"] = previous > events.slot + 1
    events["starts_day"] = (previous - 1) // 48 > (events.slot - 1) // 48
    purchases = events[events.purchase]

    def between(rows: pd.DataFrame, start: pd.Timestamp, end: pd.Timestamp) -> pd.DataFrame:
        return rows.iloc[rows.time.searchsorted(start) : rows.time.searchsorted(end)]

    windows = []
    for cutoff in cutoffs:
        start, reach = cutoff - HISTORY_DAYS * DAY, cutoff - LOOKBACK_DAYS * DAY
        history = between(events, start, cutoff)
        table = _history_features(history.assign(age=history.slot - 48 * (as_of - cutoff).days))
        earlier = between(events, reach, start)
        for name, column in {"actions": "action", "visits": "starts_visit", "carts": "cart"}.items():
            table[f"earlier_{name}"] = np.bincount(earlier.visitor, earlier[column], len(ids))[table.index]
        bought = between(purchases, reach, cutoff)
        purchase_days = bought.time.dt.normalize().groupby(bought.visitor).nunique()
        table["purchase_days"] = purchase_days.reindex(table.index, fill_value=0)
        last_bought = bought.groupby("visitor").time.max().reindex(table.index, fill_value=reach)
        table["days_since_any_purchase"] = (cutoff - last_bought) / DAY
        buyers = between(purchases, cutoff + DAY / 24, cutoff + DAY / 24 + 7 * DAY).visitor
        labels = pd.DataFrame({"customer_id": ids[table.index], "bought": table.index.isin(buyers)}, table.index)
        windows.append(pd.concat([table.astype("float32"), labels.assign(cutoff_at=cutoff)], axis=1))
    return pd.concat(windows, ignore_index=True)


def _history_features(history: pd.DataFrame) -> pd.DataFrame:
    left = {name: 0.5 ** (history.age / (2 * hours)) for name, hours in {"6h": 6, "1d": 24, "4d": 96}.items()}
    last_purchase = history.age[history.purchase].groupby(history.visitor).min()
    is_open = ~(history.age >= history.visitor.map(last_purchase))
    sums = {
        "visits": history.starts_visit,
        "visits_decayed_4d": history.starts_visit * left["4d"],
        "active_days": history.starts_day,
        "active_half_hours": history.starts_slot,
    }
    days_since = {}
    for step in ["action", *STEPS]:
        sums |= {f"{step}s": history[step]} | {f"{step}s_decayed_{name}": history[step] * left[name] for name in left}
        days_since[f"days_since_{step}"] = (history.age / 48).where(history[step], HISTORY_DAYS)
    for step in ["view", "cart", "checkout"]:
        still_open = history[step] & is_open
        sums |= {f"open_{step}s": still_open, f"open_{step}s_decayed_4d": still_open * left["4d"]}
    for step in ["view", "cart"]:
        sums |= {f"{step}s_{hours}h": history[step] & (history.age <= 2 * hours) for hours in (24, 48, 72)}

    groups = history.assign(**sums, **days_since).groupby("visitor")
    table = pd.concat([groups[list(sums)].sum(), groups[list(days_since)].min()], axis=1)
    table = table.assign(
        categories=groups.category.nunique(), days_first_to_last=(groups.age.max() - groups.age.min()) / 48
    )
    parts = [table]
    for step in ["view", "cart"]:
        some = history.loc[history[step], ["visitor", "time"]]
        for name, values, size in [("hour", some.time.dt.hour, 24), ("weekday", some.time.dt.day_of_week, 7)]:
            counts = some.groupby(["visitor", values]).size().unstack(fill_value=0)
            parts.append(counts.reindex(table.index, columns=range(size), fill_value=0).add_prefix(f"{step}s_{name}_"))
    return pd.concat(parts, axis=1).copy()
