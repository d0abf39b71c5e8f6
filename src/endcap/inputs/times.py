"""SQL for dates and times as people write them, on the shop's own clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

from endcap.inputs.layout import Column
from endcap.sql import literal, literals, matches

_OVER_12, _UP_TO_12, _GAP = r"(1[3-9]|2\d|3[01])", "(0?[1-9]|1[0-2])", "[/.-]"
_UNEQUAL = (
    f"0?{day}{_GAP}0?({'|'.join(str(month) for month in range(1, 13) if month != day)})" for day in range(1, 13)
)
DAY_FIRST = rf"^{_OVER_12}{_GAP}{_UP_TO_12}{_GAP}\d\d"
MONTH_FIRST = rf"^{_UP_TO_12}{_GAP}{_OVER_12}{_GAP}\d\d"
EITHER_FIRST = rf"^({'|'.join(_UNEQUAL)}){_GAP}\d\d"

_ISO = r"^\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?$"
_SPREADSHEET_EPOCH = "timestamp '1899-12-30'"
_CLOCKS = ["%H:%M:%S", "%H:%M", "%H:%M:%S.%n", "%I:%M:%S%p", "%I:%M%p", "%I:%M:%S.%n%p"]
_PIECES = (
    r"^(.*?)(?:[T\pZ,]+(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?)\pZ*([AP]M)?"  # the day, the clock and its half
    r"\pZ*(?:{local}|(Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?))?$"  # the shop's own zone, or an offset
)
# Rewrites, in order, that leave a date followed by a clock.
_TIDYINGS = {
    r"^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\.?,?\s*|\s*\([^)]*\)$": "",
    r"(\d)(?:ST|ND|RD|TH)\b": r"\1",
    r"\bSEPT\b": "SEP",
    r" AT ": " ",
    r"[ T]00:00:00 (\d\d?:)": r" \1",  # a date stored as its midnight, joined to a time
    r"([AP])\.M\.": r"\1M",
    r"^([A-Z]{3} +\d\d?) (\d\d:.*) (\d{4})$": r"\1 \3 \2",  # Mar 14 10:00:00 PST 2024
    r"(\d[T ,]+\d\d?)\.(\d\d)\.(\d\d)\b": r"\1:\2:\3",
    r"(\d[T ,]+\d\d?)[.H](\d\d)\b": r"\1:\2",
}


def tidied(text: str) -> str:
    """In capitals, with no weekday, and with colons in the clock."""
    text = f"upper({text})"
    for pattern, replacement in _TIDYINGS.items():
        text = f"regexp_replace({text}, {literal(pattern)}, {literal(replacement)}, 'g')"
    return text


def typed_time(column: Column, zone: str) -> str:
    return _local(column.sql, zone) if "ZONE" in column.type else f"cast({column.sql} as timestamp)"


def is_iso(text: str) -> str:
    return matches(text, _ISO)


def iso_time(text: str, otherwise: str) -> str:
    return f"if({is_iso(text)}, try_cast({text} as timestamp), {otherwise})"


def time_value(text: str, date_order: str, zone: str) -> str:
    epochs = (
        f"when {matches(text, f'^[1-3][0-9]{{{digits - 1}}}([.][0-9]+)?$')} "
        f"then {_local(f'to_timestamp({text}::double / {per_second})', zone)}"
        for digits, per_second in [(10, 1), (13, 1_000), (16, 1_000_000)]
    )
    # A spreadsheet counts days, and may give the time of day as a fraction in a column of its own.
    is_day_count = matches(text, r"^[2-7]\d{4}([.,]\d+| 0[.,]\d+)?$")
    day_count = f"regexp_replace({text}, ' 0[.,]|,', '.')::double"
    return f"""case
        when {is_day_count} then {_SPREADSHEET_EPOCH} + to_seconds(round({day_count} * 86400))
        when {matches(text, "^20[0-9]{12}$")} then try_strptime({text}, '%Y%m%d%H%M%S')
        {" ".join(epochs)}
        else {_from_pieces(text, date_order, zone)}
    end"""


def is_real_time(time: str) -> str:
    """Years such as 1900, 1970 and 9999 are stand-ins for "no date"."""
    return f"{time} between timestamp '1971-01-01' and timestamp '2099-01-01'"


def _from_pieces(text: str, date_order: str, zone: str) -> str:
    numeric = "%m-%d" if date_order == "month_first" else "%d-%m"
    dates = [f"{numeric}-%y", f"{numeric}-%Y", "%Y-%m-%d", "%Y%m%d"]
    dates += ["%d-%b-%y", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y"]
    clock = f"try_strptime(coalesce(nullif(piece.clock, ''), '0:00') || piece.half, [{literals(_CLOCKS)}])"
    day = rf"try_strptime(regexp_replace(piece.day, '[./,\s-]+', '-', 'g'), [{literals(dates)}])"
    counted_day = f"{_SPREADSHEET_EPOCH} + to_days(try_cast(regexp_extract(piece.day, '^[2-7][0-9]{{4}}$') as int))"
    wall_clock = f"coalesce({counted_day}, {day}) + ({clock}::timestamp - timestamp '1900-01-01')"
    offset = (
        "to_hours(coalesce(try_cast(piece.hours as int), 0))"
        " + to_minutes(coalesce(try_cast(piece.hours[1] || piece.minutes as int), 0))"
    )
    instant = f"timezone('UTC', {wall_clock} - ({offset}))"
    pattern = _PIECES.replace("{local}", "|".join(_abbreviations(zone)))
    return f"""list_transform(
        [regexp_extract({tidied(text)}, {literal(pattern)}, ['day', 'clock', 'half', 'utc', 'hours', 'minutes'])],
        lambda piece: if(piece.utc || piece.hours = '', {wall_clock}, {_local(instant, zone)})
    )[1]"""


def _abbreviations(zone: str) -> list[str]:
    """Such as PST and PDT. Another zone's are unreadable, as CST and IST each name several."""
    moments = (datetime(year, month, 1, tzinfo=ZoneInfo(zone)) for year in range(2000, 2031, 5) for month in (1, 7))
    names = {moment.tzname() or "" for moment in moments} - {"UTC", "GMT"}
    return ["LOCAL", *sorted(name.upper() for name in names if name.isalpha())]


def _local(instant: str, zone: str) -> str:
    return f"timezone({literal(zone)}, cast({instant} as timestamptz))"
