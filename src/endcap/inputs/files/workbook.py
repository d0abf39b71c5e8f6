"""Spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from endcap.errors import InputError
from endcap.inputs.files.header import SEARCHED_ROWS, best_fit

SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


def read_sheets(path: Path, named: Sequence[str], wanted: set[str]) -> Iterator[Iterator[list[str]]]:
    """The rows of each named sheet, or else of the one sheet that holds the wanted headers."""
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            if missing := set(named) - set(workbook.sheet_names):
                raise InputError(
                    f"{path} has no sheet {min(missing)}. Set endcap_sheets from: {', '.join(workbook.sheet_names)}."
                )
            # A sheet is loaded whole, so they are taken one at a time.
            sheets = (
                workbook.get_sheet_by_name(name, load_merged_cells=False) for name in named or workbook.sheet_names
            )
            yield from map(sheet_rows, sheets if named else [fitting_sheet(sheets, wanted, path)])
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a spreadsheet ({error}). Save it again as xlsx or CSV.") from None


def fitting_sheet(sheets: Iterable[CalamineSheet], wanted: set[str], path: Path) -> CalamineSheet:
    fits: dict[str, tuple[int, int]] = {}
    for sheet in sheets:
        fits[sheet.name] = best_fit(islice(sheet_rows(sheet), SEARCHED_ROWS), wanted)
        if fits[sheet.name] == max(fits.values()):
            best = sheet
    alike = [name for name, fit in fits.items() if fit == fits[best.name]]
    if len(alike) > 1 and any(fits[best.name]):
        names = ", ".join(alike)
        raise InputError(
            f"several sheets of {path} have the columns: {names}. "
            f"Name those to read in endcap_sheets, as in {{transactions: [{names}]}}."
        )
    return best


def sheet_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.height:
        yield from ([cell_text(cell) for cell in row] for row in sheet.iter_rows())


def cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    # A cell keeps 15 digits, so a longer id has been rounded; the E+ shows that.
    text = f"{cell:.15G}"
    # As text, 1.234 could also be a thousand and more.
    return text + "0" if text[-4:-3] == "." else text
