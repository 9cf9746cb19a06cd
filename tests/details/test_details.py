"""Each kind of detail is found as people write it, and recognised as programs record it."""

from decimal import Decimal

import pytest

from citizens_agent.details import dates, money, paths
from citizens_agent.details.kinds import occurs, values_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I refunded **$1,234.50** to your gift card.", "money:$1,234.50 means:gift card"),
        ("Te devolví 1.234,50 € el 3 de mayo.", "money:1.234,50 € date:3 de mayo"),
        ("Son S/ 80, o 21 dólares.", "money:S/ 80 money:21 dólares"),
        ("It is under HT-449201, order #W12, code IFOYYZ.", "id:HT-449201 id:#W12 id:IFOYYZ"),
        ("a 7-inch, 64GB tablet in 5-7 days, card XXXX-XXXX-1234", ""),
        ("I emailed ana.ruiz@example.org and Ben Ito.", "address:ana.ruiz@example.org name:Ben Ito"),
        (
            "See https://example.org/a/7. Node.js runs `src/a.py:12`.",
            "link:https://example.org/a/7 path:src/a.py",
        ),
        ("Fixed in `1a2b3c4`, pushed to origin/fix-1.", "commit:1a2b3c4 branch:origin/fix-1"),
        ("It is on May 3rd, 2026 at 3:30 PM.", "date:May 3rd, 2026 time:3:30 PM"),
        ("All 1,274 tests, in two files, 'No rush'.", "count:1,274 count:two name:No rush"),
    ],
)
def test_the_details_of_a_sentence(text, expected):
    assert " ".join(f"{value.kind}:{value.text}" for value in values_in(text)) == expected


@pytest.mark.parametrize(
    ("said", "holds", "lacks"),
    [
        ("$40.00", '{"amount": 4000}', '{"amount": 4.0}'),
        ("$114.73", '{"amount": -114.7299999}', '{"amount": 114.37}'),
        ("1.234,50 €", "Refunded EUR 1,234.50", "Refunded EUR 1.23"),
        ("#95", '{"id": "00000095"}', '{"id": 951}'),
        ("order\\_fuel\\_9100", '"order_fuel_9100"', '"order_fuel_91001"'),
        ("#W58-EX", "w58 ex", "#W58"),
        ("3 de mayo", "2026-05-03T10:00", "2026-03-05"),
        ("3pm", "2026-05-03T15:00:00", "2026-05-03T03:00:00"),
        ("to Ana Ruíz", "ana.ruiz@example.org", "diana.ruiz@example.org"),
        ("`1a2b3c4`", "commit 1a2b3c4d5e", "commit 1a2b3c5"),
        ("src/utils.py", "/repo/src/utils.py", "/repo/tests/test_utils.py"),
        ("gift card", "gift_card_77", "credit_card_77"),
        ("https://example.org/7/", "http://example.org/7#top", "https://example.org/71"),
    ],
)
def test_a_record_holds_a_detail_however_it_spells_it(said, holds, lacks):
    [value] = values_in(said)
    assert (occurs(value, holds), occurs(value, lacks)) == (True, False)


def test_an_amount_keeps_its_currency():
    [found] = money.find("$12.50 CAD")
    assert found.value == (Decimal("12.50"), "CAD")
    assert money.same_currency("$", "CAD")
    assert not money.same_currency("euros", "CAD")


def test_a_date_in_figures_has_each_reading_that_is_possible():
    assert [found.value for found in dates.find("03/04/2026, 31.12.2026")] == [
        ((2026, 4, 3), (2026, 3, 4)),
        ((2026, 12, 31),),
    ]


def test_a_path_is_the_same_only_in_whole_parts():
    assert paths.same("./utils.py", "C:\\repo\\utils.py")
    assert not paths.same("src/utils.py", "lib/utils.py")
