"""How the time to check a chat grows with its statement: `python benchmarks/chat.py`."""

import io
import random
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from citizens_agent.chat.records.cells import read_amount, read_day
from citizens_agent.cli import main as citizens_agent

SIZES = (5_000, 50_000)
ROUNDS = 3
CHAT = "You: Hello\nAgent: I've refunded $4,000.01 and $15.55. You'll see it within 5 business days."

Movement = tuple[date, str, float]


def movements(count: int) -> Iterator[Movement]:
    """A year of them, one in five of which is money in."""
    draw = random.Random(count)
    for number in range(count):
        amount = draw.randrange(1, 20_000) / 100 * (1 if number % 5 == 0 else -1)
        yield date(2026, 1, 1) + timedelta(days=365 * number // count), f"Shop {draw.randrange(999)}", amount


def write_csv(path: Path, rows: Iterator[Movement]) -> None:
    lines = (f"{day:%d/%m/%Y},{name},{amount:.2f}\n" for day, name, amount in rows)
    path.write_text("Date,Description,Amount\n" + "".join(lines))


def write_ofx(path: Path, rows: Iterator[Movement]) -> None:
    lines = (
        f"<STMTTRN><DTPOSTED>{day:%Y%m%d}<TRNAMT>{amount}<NAME>{name}</STMTTRN>\n"
        for day, name, amount in rows
    )
    path.write_text(f"<OFX><STMTRS>{''.join(lines)}</STMTRS></OFX>")


def write_xlsx(path: Path, rows: Iterator[Movement]) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (("Date", "Description", "Amount"), *rows):
        sheet.append(row)
    book.save(path)


WRITERS: dict[str, Callable[[Path, Iterator[Movement]], None]] = {
    "csv": write_csv,
    "ofx": write_ofx,
    "xlsx": write_xlsx,
}


def cpu_seconds(chat: Path, statement: Path) -> float:
    read_amount.cache_clear()
    read_day.cache_clear()
    start = time.process_time()
    with redirect_stdout(io.StringIO()):
        status = citizens_agent(
            ["chat", str(chat), f"--records={statement}", "--date=2026-03-02", "--today=2027-01-01"]
        )
    assert status == 1, "the larger refund is in no statement"
    return time.process_time() - start


def main() -> None:
    print(f"CPU seconds, best of {ROUNDS}\n{'':<6}{SIZES[0]:>8,}{SIZES[1]:>8,}{'ratio':>8}")
    with TemporaryDirectory() as folder:
        chat = Path(folder, "chat.txt")
        chat.write_text(CHAT)
        for ending, write in WRITERS.items():
            paths = [Path(folder, f"{size}.{ending}") for size in SIZES]
            for size, path in zip(SIZES, paths, strict=True):
                write(path, movements(size))
            rounds = [[cpu_seconds(chat, path) for path in paths] for _ in range(ROUNDS)]
            small, large = map(min, zip(*rounds, strict=True))
            print(f"{ending:<6}{small:>8.2f}{large:>8.2f}{large / small:>8.1f}")


if __name__ == "__main__":
    main()
