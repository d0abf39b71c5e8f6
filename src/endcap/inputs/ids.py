"""SQL for text and ids, and for the pseudonyms that stand in for e-mail addresses and phone numbers."""

import os

from endcap.inputs.layout import Column, Reader
from endcap.sql import literal, literals, matches

ID_TYPES = ("id", "label", "person")


def written_text(columns: list[Column], kind: str, reader: Reader) -> str:
    """Source columns as tidy text, joined; null where they say nothing."""
    texts = [_tidy(column, is_name=kind in (*ID_TYPES, "text")) for column in columns]
    nothing = _null_words(kind, reader)
    if len(texts) == 1 and not columns[0].is_text:
        return texts[0]
    if len(texts) == 1:
        text = texts[0]
    elif kind in ID_TYPES:
        # An id keeps the place of an empty part, so that "1|" is not "|1".
        text = " || '|' || ".join(f"coalesce({each}, '')" for each in texts)
        nothing.append("|" * (len(texts) - 1))
    else:
        text = f"concat_ws(' ', {', '.join(_unless(each, nothing) for each in texts)})"
    return _unless(text, nothing)


def id_value(text: str, kind: str, reader: Reader) -> str:
    """Ids stay as spelled, but for the ".0" that a trip through a float column adds. "1.2E+12" has lost its digits."""
    return f"""case
        when suffix({text}, '.0') and {matches(text, "^-?[0-9]+[.]0$")} then {text}[:-3]
        when contains({text}, 'E+') and {matches(text, reader.vocabulary["rounded_id"])} then null
        {_personal_cases(text, reader) if kind == "person" and not reader.reveals else ""}
        else {text}
    end"""


def needs_tidying(text: str, kind: str, reader: Reader) -> str:
    """True of every id that the two functions above would change. It costs far less than they do."""
    patterns = [" %", "% ", "%.0", "%+%", *(["%@%"] if kind == "person" else [])]
    tests = [f"strlen({text}) != length({text})", f"{text} in ({literals(_null_words(kind, reader))})"]
    return " or ".join([*tests, *(f"{text} like '{pattern}'" for pattern in patterns)])


def lend_key(reader: Reader) -> None:
    """The key waits in a variable of this connection, so that no query, stored or logged, ever holds it."""
    reader.rows(f"set variable endcap_key = nullif({literal(os.environ.get('ENDCAP_SALT', ''))}, '')")


def _personal_cases(text: str, reader: Reader) -> str:
    words = reader.vocabulary
    placeholders = literals(["", *(str(each).lower() for each in reader.settings["anonymous_ids"])])

    def pseudonym(secret: str) -> str:
        refusal = f"error({literal('endcap: ' + words['remedies']['no_key'])} || left({text}, 0))"
        hashed = f"coalesce(sha256(getvariable('endcap_key') || {secret}), {refusal})"
        return f"if(lower({text}) in ({placeholders}), {text}, {hashed})"

    return f"""
        when contains({text}, '@') then {pseudonym(f"lower({text})")}
        when contains({text}, '+') and {matches(text, words["phone_number"])}
            then {pseudonym(f"translate(lower({text}), {literal(words['phone_marks'])}, '')")}
    """


def _null_words(kind: str, reader: Reader) -> list[str]:
    names = reader.vocabulary["label_words"] if kind == "label" else []
    return ["", *(word for word in reader.vocabulary["null_words"] if word not in names)]


def _unless(text: str, words: list[str]) -> str:
    return f"case when {text} not in ({literals(words)}) then {text} end"


def _tidy(column: Column, is_name: bool) -> str:
    text = f"cast({column.sql} as varchar)"
    if column.is_fraction:
        whole = f"cast(try_cast({column.sql} as bigint) as varchar)"
        fraction = f"if(isnan({column.sql}), null, {text})"
        return f"if({column.sql} = floor({column.sql}), coalesce({whole}, {fraction}), {fraction})"
    if not column.is_text:
        return text
    if column.type == "JSON":
        text = f"({column.sql} ->> '$')"
    if not is_name:
        return f"trim({text})"
    # An accent may be stored apart from its letter, and a space may be a no-break one. Plain ASCII skips the slow part.
    return f"""case
        when strlen({text}) = length({text}) and {text} not like ' %' and {text} not like '% ' then {text}
        else trim(nfc_normalize(replace({text}, chr(160), ' ')))
    end"""
