"""The citizen's own case, on a phone."""

from datetime import datetime

from playwright.sync_api import expect

from chat_files import calendar, mail, ofx, pdf, workbook
from driving import (
    MARKUP,
    attributes,
    click,
    downloaded,
    layout_faults,
    message,
    reload,
    settle,
    type_in,
    unfold,
    upload,
)

CHAT = f"""[02/03/26, 10:01] Ana: Hola, quiero que me devuelvan la maleta.
[02/03/26, 10:02] Vuelos Sol: He emitido un reembolso de 40 € {MARKUP}. Lo verás en 5 días hábiles.
[02/03/26, 10:03] Vuelos Sol: Tu referencia es RF-20931. ¿Puedo ayudarte en algo más?"""
STATEMENT = """Fecha;Concepto;Importe;Saldo
27/02/2026;Panadería;-3,10;500,00
04/03/2026;Devolución Vuelos Sol;25,00;525,00
20/03/2026;Farmacia;-8,75;516,25
""".encode("cp1252")


def add(page, name, data):
    upload(page, "records-file", name, data)
    page.get_by_test_id("chat-record").filter(has_text=name).wait_for()
    settle(page)


def packs_of(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return sorted(name.rpartition("/")[2].removesuffix(".pack") for name in names if name.endswith(".pack"))


def test_the_citizens_own_case_in_spanish(visit, axe):
    page = visit("?lang=es", width=360, height=560, permissions=["clipboard-read", "clipboard-write"])
    assert packs_of(page) == ["agents", "first"]
    click(page, "page-chat")
    flag_a_refund_and_keep_it(page, axe)
    try_the_example(page)
    add_each_format_and_correct_a_claim(page)
    stop_the_agent_and_print(page)


def flag_a_refund_and_keep_it(page, axe):
    page.get_by_test_id("chat-text").fill(CHAT)
    upload(page, "chat-file", "foto.png", b"\x89PNG\r\n")
    expect(page.get_by_test_id("notice")).to_contain_text("foto.png: este tipo de archivo no se puede leer")
    expect(page.get_by_test_id("chat-text")).to_have_value(CHAT)
    click(page, "chat-check")
    assert (layout_faults(page), axe(page)) == ([], [])
    click(page, "chat-day-choice")  # 2 March, and not 3 February
    claim = page.get_by_test_id("chat-claim")
    expect(claim).to_have_attribute("data-verdict", "Unchecked")

    add(page, "banco.csv", STATEMENT)
    expect(claim).to_have_attribute("data-verdict", "Contradicted")
    expect(page.get_by_test_id("chat-cite")).to_contain_text("Devolución Vuelos Sol · +25,00")
    assert (layout_faults(page), axe(page)) == ([], [])
    assert packs_of(page) == ["agents", "chat", "chat-delimited", "first"]

    click(page, "chat-copy")
    expect(page.get_by_test_id("chat-copied")).to_have_text(message("es", "chat.message.copied"))
    copied = page.evaluate("navigator.clipboard.readText()")
    assert [part in copied for part in (f"40 € {MARKUP}", "RF-20931", "no aparece ese importe")] == [True] * 3

    click(page, "chat-keep")
    reload(page)
    expect(claim).to_have_attribute("data-rule", "flag")
    expect(page.get_by_test_id("chat-cite")).to_contain_text("banco.csv, línea 3")
    assert "RF-20931" not in page.url


def try_the_example(page):
    click(page, "chat-new", "chat-example", "chat-example-statement")
    expect(page.get_by_test_id("chat-made-up")).to_be_visible()
    expect(page.get_by_test_id("chat-record")).to_be_visible()
    assert attributes(page, "chat-claim", "data-verdict") == ["Contradicted", "Supported", "Unchecked"]
    assert b"SUMMARY:Vence hoy: Llamada" in downloaded(page, "chat-reminders")


def add_each_format_and_correct_a_claim(page):
    click(page, "chat-new")
    lines = ("You: Hi", "Acme: I've refunded $40 and $15. Booking AB1234 has been cancelled.")
    upload(page, "chat-file", "chat.pdf", pdf(*lines, "Acme: I've booked another. Your reference is CD5678."))
    expect(page.get_by_test_id("chat-text")).not_to_be_empty()
    click(page, "chat-check")
    type_in(page, "chat-date", "2026-03-02")
    add(page, "a.xlsx", workbook(["Date", "Name", "Amount"], [datetime(2026, 3, 4), "Acme", 40]))
    received = message("es", "chat.ask.positive.in")
    page.get_by_test_id("records-question").get_by_role("button", name=received).click()
    add(page, "b.ofx", ofx(("CREDIT", "20260305", "15.00", "Acme")).encode())
    add(page, "c.eml", mail("AB1234", "It is cancelled."))
    add(page, "d.ics", calendar("Flight CD5678"))
    assert attributes(page, "chat-claim", "data-verdict") == ["Supported"] * 4
    assert {"validation", "audit", "stdlib"}.isdisjoint(packs_of(page))

    click(page, "chat-correct")
    assert layout_faults(page) == []
    page.get_by_test_id("chat-amount").fill("41")
    click(page, "chat-save")
    expect(page.get_by_test_id("chat-claim").first).to_have_attribute("data-verdict", "Contradicted")
    click(page, "chat-came")
    expect(page.get_by_test_id("chat-claim").first).to_have_attribute("data-verdict", "Supported")


def stop_the_agent_and_print(page):
    claim = page.get_by_test_id("chat-claim").first
    click(page, "chat-did-not", "stop-mine")
    expect(claim).to_have_attribute("data-rule", "stopped")
    unfold(page, "chat-log")
    expect(page.get_by_test_id("chat-log-entry").first).to_contain_text("Desmentida")

    page.emulate_media(media="print")
    expect(page.get_by_test_id("chat-printed")).to_be_visible()
    expect(claim).to_be_hidden()
