"""SQL for numbers as people write them. They become exact decimals, so that sums do not depend on the rows' order."""

from endcap.errors import InputError
from endcap.inputs.layout import Reader
from endcap.sql import literal, matches

# Signs and short names, with the ISO codes that each may stand for. Any three capitals are a code.
CURRENCIES = {
    "€": "EUR",
    "£": "GBP EGP",
    "$": "USD CAD AUD NZD MXN SGD HKD ARS CLP COP TWD BRL",
    "¥": "JPY CNY",
    "円": "JPY",
    "元": "CNY TWD",
    "₹": "INR",
    "Rs": "INR PKR LKR NPR",
    "Rp": "IDR",
    "RM": "MYR",
    "R": "ZAR",
    "kr": "SEK NOK DKK ISK",
    "Kr": "SEK NOK DKK ISK",
    "Fr": "CHF",
    "zł": "PLN",
    "Kč": "CZK",
    "Ft": "HUF",
    "lei": "RON",
    "лв": "BGN",
    "руб": "RUB",  # noqa: RUF001
    "грн": "UAH",
    "TL": "TRY",
    "KSh": "KES",
    "Ksh": "KES",
    "Dhs": "AED",
    "đ": "VND",
    "S/": "PEN",
    "Euro": "EUR",
}
_NAMES = "|".join(sorted((name for name in CURRENCIES if name != "$"), key=len, reverse=True))
CURRENCY = rf"[A-Z]{{3}}|[A-Z]{{1,2}}\$|{_NAMES}|\p{{Sc}}"
MINUS = "-−("  # noqa: RUF001
# A name may end in a full stop, but the one in $.50 is a decimal point. 5,- is a round sum.
_AROUND_DIGITS = (
    rf"^(?:[{MINUS}+\pZ]|[A-Z]{{0,2}}\p{{Sc}}|(?:{CURRENCY})\.?)+|(?:[.,/]-)?(?:[{MINUS})\pZ]|(?:{CURRENCY})\.?)*$"
    r"|[\pZ'’]"  # noqa: RUF001
)


def digits_of(text: str) -> str:
    """Only the digits and their marks, where the text is a number at all."""
    return f"regexp_replace({text}, {literal(_AROUND_DIGITS)}, '', 'g')"


def number_value(text: str, decimal_mark: str) -> str:
    """Currency signs and codes, grouped thousands, and a minus written as -5, 5- or (5)."""
    mark, group = (",", ".") if decimal_mark == "comma" else (".", ",")
    plain = rf"^-?\d+([{mark}]\d+)?([eE][+-]?\d+)?$"
    grouped = rf"^(\d*|\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{mark}]\d*)?$"
    digits, is_negative = digits_of(text), matches(text, f"(^|[^.,/])[{MINUS}]|^[^0-9]*[{MINUS}]")
    return f"""case
        when {matches(text, plain)} then try_cast(replace({text}, ',', '.') as decimal(18, 4))
        when {matches(digits, grouped)}
            then try_cast(if({is_negative}, '-', '') || translate({digits}, '{mark}{group}', '.') as decimal(18, 4))
    end"""


def shows_mark(mark: str, group: str) -> str:
    """A pattern for digits that only this decimal mark explains: 1.5, 0.125, 1234.567, 1,234.5 or 1,234,567."""
    return (
        rf"^[\d{group}]*[{mark}](\d{{1,2}}|\d{{4,}})$|(^0?|\d{{4}}|[{group}]\d{{3}})[{mark}]\d{{3}}$"
        rf"|[{group}]\d{{2,3}}[{group}]\d{{3}}$"
    )


def check_one_currency(texts: str, input_name: str, reader: Reader) -> None:
    """`texts` is a query for the amounts as `written`."""
    sign = f"regexp_extract(written, {literal(CURRENCY)})"
    is_number = matches(digits_of("written"), r"^[\d.,]+$")
    signs = sorted(
        each for (each,) in reader.rows(f"select distinct {sign} from ({texts}) where {sign} != '' and {is_number}")
    )
    codes = [set(_codes(each)) for each in signs]
    if len(signs) > 1 and not set.intersection(*codes):
        raise InputError(
            f"{input_name} has amounts in several currencies: {', '.join(signs)}. "
            "Convert them to one, or run each apart."
        )


def _codes(sign: str) -> list[str]:
    if len(sign) > 1 and sign.endswith("$"):  # US$, CA$, A$, R$
        return ["BRL"] if sign == "R$" else [code for code in _codes("$") if code.startswith(sign[:-1])]
    return CURRENCIES.get(sign, sign).split()
