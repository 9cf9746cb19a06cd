"""What each column of a statement holds, from its heading and from its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from citizens_agent.chat.records.cells import CURRENCY_CODE, currency_of, is_day, read_amount, read_day
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold

# Headings and marks in the languages of the Americas and of western Europe, without case or accents.
_DAY = words(r"\w*(?:date|datuma?)|fecha|f|data|dato|dia|\w*tag|created|posted|time\w*|when|buchung")
_BOOKED = words(r"post\w*|book\w*|buchung\w*|completed|settle\w*|process\w*|contab\w*|compta\w*|cleared")
_OTHER_DAY = words(r"val[ueo]\w*|wert\w*|rente\w*|statement|due|export\w*|extracto")
_AMOUNT = words(
    r"amount|amt|importe?|importo|monto|cantidad|valore?|value|\w*betrag|umsatz|montante?|bedrag|osszege?"
    r"|kwota|belopp|bel[oø][bp]|gross|net|bruto|neto|sum|summa|castka"
)
_OUT = (
    r"debits?|debitos?|debet|withdrawals?|out|outflows?|cargos?|debe|retiros?|egresos?|gastos?|soll|af"
    r"|ausgang|belastung|uscite|addebiti|dare|saidas?|charges?|spent|expenses?"
)
_IN = (
    r"credits?|creditos?|deposits?|depositos?|in(?! \w)|inflows?|abonos?|haber|ingresos?|haben|bij"
    r"|eingang|gutschrift|entrate|accrediti|avere|entradas?|received|income"
)
_OUT_HEADING, _IN_HEADING = words(_OUT), words(_IN)
OUT_MARK, IN_MARK = re.compile(rf"{_OUT}|d|dr|db|dbit|s|-"), re.compile(rf"{_IN}|c|cr|crdt|h|\+")
BALANCE = words(r"balance|bal|saldo|solde|\w*stand|egyenleg|disponible|available|limit")
_SECONDARY = words(r"orig\w*|local|foreign|oorspr\w*|transfer|compensation|ursprung\w*|fees?|tax|rate")
_NO_MONEY = words(r"id|no|nr|num\w*|\w*nummer|ref\w*|card|tarjeta|account|cuenta|\w*konto|iban|code|check")
_CURRENCY = words(r"currency|ccy|moneda|divisa|devise|monn\w*|wa?e?hrung|munt|valuta|moeda|deviza\w*")
_STATE = words(r"status|state|estado|statut|stato|info")
_TEXT = words(
    r"desc\w*|details?|detalle|concepto|memo|narrat\w*|name|payee|merchant|partner|counter ?party|comercio"
    r"|libelle|\w*zweck|\w*text|omschrijving|naam|reason|reference|referencia|movimiento|type|\w*empfanger"
)
_MOSTLY = 0.6


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    cells: Sequence[str]  # of the rows that are tried

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(_heading_words(self.heading)))

    def count(self, test: Callable[[str], object]) -> int:
        return sum(bool(test(cell)) for cell in self.cells if cell)

    def holds(self, test: Callable[[str], object]) -> bool:
        """Whether most cells that say anything pass the test. That is so of an empty column too."""
        return self.count(test) >= _MOSTLY * self.count(lambda cell: any(map(str.isalnum, cell)))

    @property
    def label(self) -> str:
        return self.heading or str(self.index + 1)


class TableRow(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: Column | None) -> str:
        return self.cells[column.index] if column and column.index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Layout:
    day: Column
    money: tuple[Column, ...]  # the columns that may hold the amount; or, with `paired`, out and then in
    paired: bool
    directed: bool  # the headings say which way the money went
    mark: Column | None  # says which way the money went
    currency: Column | None
    state: Column | None
    text: tuple[Column, ...]


def heading_score(cells: Sequence[str]) -> int:
    """How many of the things that a statement must name are named in this row."""
    names = [_heading_words(cell) for cell in cells if len(cell) < 60]
    kinds = (_DAY, _AMOUNT, _OUT_HEADING, _IN_HEADING, _TEXT, BALANCE)
    return min(sum(any(map(kind.search, names)) for kind in kinds), sum(map(bool, names)))


def find_layout(columns: Sequence[Column]) -> Layout | None:
    day = _day_column(columns)
    others = [column for column in columns if column is not day and not _holds_days(column)]
    numeric = [column for column in others if column.holds(read_amount) and not column.is_named(BALANCE)]
    money, paired, directed = _money_columns(numeric)
    if day is None or not any(column.count(read_amount) for column in money):
        return None
    rest = [column for column in others if column not in numeric and column.count(bool)]
    mark = next((column for column in rest if _holds_marks(column)), None)
    currency = next((column for column in rest if _holds_currencies(column)), None)
    wordy = [column for column in rest if column not in (mark, currency) and not column.holds(read_amount)]
    return Layout(
        day,
        money,
        paired,
        directed,
        mark,
        currency,
        next((column for column in wordy if column.is_named(_STATE)), None),
        tuple([column for column in wordy if _describes(column)] or wordy),
    )


def is_money_in(column: Column) -> bool:
    return column.is_named(_IN_HEADING) and not column.is_named(_OUT_HEADING)


def _is_money_out(column: Column) -> bool:
    return column.is_named(_OUT_HEADING) and not column.is_named(_IN_HEADING)


def _heading_words(heading: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading))


def _holds_days(column: Column) -> bool:
    return column.count(is_day) > 0 and column.holds(is_day)


def _day_column(columns: Sequence[Column]) -> Column | None:
    """The day on which the bank booked the row, where it gives several."""
    named = [column for column in columns if column.is_named(_DAY) and column.count(read_day)]
    return max(
        named or filter(_holds_days, columns),
        key=lambda each: (
            not each.is_named(_OTHER_DAY),
            2 * each.count(read_day) >= len(each.cells),
            each.is_named(_BOOKED),
        ),
        default=None,
    )


def _money_columns(numeric: list[Column]) -> tuple[tuple[Column, ...], bool, bool]:
    """The columns, whether they are a pair, and whether their headings give the direction."""
    main = [column for column in numeric if not column.is_named(_SECONDARY)]
    out, into = ([c for c in main if test(c)] for test in (_is_money_out, is_money_in))
    if out and into:
        return (max(out, key=_figures), max(into, key=_figures)), True, True
    filled = [column for column in main if _figures(column)]
    named = [column for column in numeric if column.is_named(_AMOUNT) and _figures(column)]
    if named := [column for column in named if column not in out + into and (column in main or not filled)]:
        return tuple(named), False, False
    likely = [column for column in filled if not column.is_named(_NO_MONEY)]
    likely = [column for column in likely if column.count(re.compile(r"[.,+-]").search)] or likely
    for first, second in combinations(likely, 2):
        if not any(_is_figure(a) and _is_figure(b) for a, b in zip(first.cells, second.cells, strict=True)):
            return (first, second), True, False
    if one_way := [column for column in out + into if _figures(column)]:
        return (one_way[0],), False, True
    return tuple(likely), False, False


def _is_figure(cell: str) -> bool:
    amount = read_amount(cell)
    return amount is not None and any(amount.values.values())


def _figures(column: Column) -> int:
    return column.count(_is_figure)


def _holds_marks(column: Column) -> bool:
    """A column that says "Credit" on every row may only name the kind of card."""
    marks = {fold(cell).rstrip(".") for cell in column.cells if cell}
    are_marks = all(OUT_MARK.fullmatch(mark) or IN_MARK.fullmatch(mark) for mark in marks)
    return are_marks and marks != {"-"} and not column.is_named(_NO_MONEY)


def _holds_currencies(column: Column) -> bool:
    is_named = column.is_named(_CURRENCY) and column.holds(lambda cell: CURRENCY_CODE.fullmatch(cell.upper()))
    return not column.is_named(_SECONDARY) and (is_named or column.holds(currency_of))


def _describes(column: Column) -> bool:
    """Account numbers are left out, since a cited row is kept and may be sent to the office."""
    return column.is_named(_TEXT) and not re.search(r"account|iban|cuenta|konto|bic", fold(column.heading))
