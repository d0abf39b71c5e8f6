"""Spreadsheets."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from endcap.errors import InputError
from endcap.files.header import SEARCHED_ROWS, best_fit

SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


def read_sheets(path: Path, named: Sequence[str], wanted: Sequence[str]) -> list[Iterator[list[str]]]:
    """The rows of each named sheet, or else of the one sheet that holds the wanted headers."""
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            if missing := set(named) - set(workbook.sheet_names):
                raise InputError(
                    f"{path} has no sheet {min(missing)}. Set endcap_sheets from: {', '.join(workbook.sheet_names)}."
                )
            sheets = [
                workbook.get_sheet_by_name(name, load_merged_cells=False) for name in named or workbook.sheet_names
            ]
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a spreadsheet ({error}). Save it again as xlsx or CSV.") from None
    return [sheet_rows(sheet) for sheet in (sheets if named else [fitting_sheet(sheets, wanted, path)])]


def fitting_sheet(sheets: Sequence[CalamineSheet], wanted: Sequence[str], path: Path) -> CalamineSheet:
    fits = [best_fit(islice(sheet_rows(sheet), SEARCHED_ROWS), wanted) for sheet in sheets]
    best = [sheet for sheet, fit in zip(sheets, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and any(max(fits)):
        names = ", ".join(sheet.name for sheet in best)
        raise InputError(
            f"several sheets of {path} have the columns: {names}. "
            f"Name those to read in endcap_sheets, as in {{transactions: [{names}]}}."
        )
    return best[0]


def sheet_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.height:
        yield from ([cell_text(cell) for cell in row] for row in sheet.iter_rows())


def cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    # A cell keeps 15 digits, so a longer id has been rounded; staging knows that by the E+.
    text = f"{cell:.15G}"
    # As text, 1.234 could also be a thousand and more.
    return text + "0" if text[-4:-3] == "." else text
