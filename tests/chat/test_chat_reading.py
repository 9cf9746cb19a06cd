"""Who spoke, on which day, and what they promised."""

import io
from datetime import date
from zipfile import ZipFile

import pytest

from chat_files import CHAT, DAY, LATER, mail, pdf
from citizens_agent.chat.document import chat_text
from citizens_agent.chat.due import given_due
from citizens_agent.chat.reading import read_chat

MINE, THEIRS = "I have sent the parcel and my bank has refunded $9.", "Your order has been refunded $40."
LAYOUTS = {
    "names": f"Date: 2026-03-13\nMe: {MINE}\nAgent: {THEIRS}",
    "android": f"13/03/2026, 14:05 - Messages are encrypted.\n13/03/2026, 14:05 - Ana: {MINE}\n"
    f"13/03/2026, 14:06 - Acme: {THEIRS}",
    "iphone": f"\u200e[3/13/26, 2:05:11\u202fPM] Ana Ruiz: {MINE}\n"
    f"[3/13/26, 2:06:00\u202fPM] +34 600 000 000: {THEIRS}",
    "spanish clock": f"13/3/26 2:05 p. m. - Ana: {MINE}\n13/3/26 2:06 p. m. - Acme: {THEIRS}",
    "web": f"[14:05, 13/3/2026] Ana: {MINE}\n[14:06, 13/3/2026] Acme: {THEIRS}",
    "transcript": f"Chat started on Friday, March 13, 2026\n(02:05:11 PM) Visitor 81: {MINE}\n"
    f"(02:06:00 PM) Sam: {THEIRS}",
    "time after": f"13 March 2026\nAna (14:05): {MINE}\nSam from Acme (14:06): {THEIRS}",
    "widget": f"Mar 13, 2026\nYou\n2:05 PM\n{MINE}\nSam\n2:06 PM\n{THEIRS}\nSeen 2:07 PM",
    "one line": f"13 de marzo de 2026\nAna · 14:05\n{MINE}\nAcme · 14:06\n{THEIRS}",
    "said": f"2026-03-13\nYou said:\n{MINE}\nAcme said:\n{THEIRS}",
    "quoted": f"> Date: 13 Mar 2026\n> **Customer:** {MINE}\n> **Support:** Your order has been\n"
    "> refunded $40.",
    "handed over": f"2026-03-13\nBot: One moment.\nYou: {MINE}\nBot: Here is Sam.\nSam: {THEIRS}",
    "bare": f"2026-03-13\n{MINE}\n{THEIRS}",
}


def promises(text, day=DAY):
    return list(read_chat(text, LATER, day).case().promises.values())


def brief(promise):
    due = "" if promise.assumed else f"by {promise.due:%d %b}"
    parts = ("not" if promise.denied else "", promise.kind, promise.amount, promise.reference, due)
    return " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_office_is_heard_and_the_day_is_found(layout):
    found = promises(LAYOUTS[layout], day=None)
    assert [(brief(each), each.day) for each in found] == [("refund 40", date(2026, 3, 13))]


def test_what_is_unclear_is_asked():
    text = "[02/03/2026, 10:00] Ana: Hello\n[02/03/2026, 10:01] Sam: Refunded $40."
    unclear = read_chat(text, LATER)
    assert (unclear.office, unclear.speakers) == (None, ["Ana", "Sam"])
    assert (unclear.day, unclear.likely_days) == (None, [DAY, date(2026, 2, 3)])
    answered = read_chat(text, LATER, DAY, "sam")
    assert (answered.office, answered.day) == (["Sam"], DAY)
    assert read_chat(text, date(2026, 2, 20)).day == date(2026, 2, 3)  # March has not come


def test_a_date_in_a_message_is_not_the_day_of_the_chat():
    assert (
        read_chat("You: Hi\nAgent: Your flight:\nDate: 2026-03-13\n20 March 2026\nEnjoy it.", LATER).day
        is None
    )


def test_each_promise_counts_from_its_own_day():
    text = "13/03/2026, 9:00 - Agent: We will call you tomorrow.\n16/03/2026, 9:00 - Agent: I've refunded $5."
    assert [str(each.due) for each in promises(text)] == ["2026-03-14", "2026-03-30"]


def test_a_chat_in_a_file():
    archive = io.BytesIO()
    with ZipFile(archive, "w") as files:
        files.writestr("_chat.txt", CHAT)
    lines = CHAT.splitlines()
    for data in (
        CHAT.encode("utf-16"),
        archive.getvalue(),
        pdf(*lines),
        mail("Your chat", "<br>".join(lines)),
    ):
        [promise] = promises(chat_text("chat", data), day=None)
        assert brief(promise) == "refund 40 RF-20931 by 09 Mar"
        assert promise.quote == "I've issued a refund of $40. You'll see it within 5 business days."


SAID = {
    "I've gone ahead and refunded £12.50 to your card. Please allow 3-5 working days.": [
        "refund 12.50 by 09 Mar"
    ],
    "Your refund of $40 has been issued and should arrive by March 12.": ["refund 40 by 12 Mar"],
    "We'll refund you the full 1,200.00 USD within 14 days.": ["refund 1200.00 by 16 Mar"],
    "The $40 will be back on your card by Friday.": ["refund 40 by 06 Mar"],
    "I've cancelled the order and you'll get your £30 back in 5 working days.": [
        "refund 30 by 09 Mar",
        "cancellation",
    ],
    "A refund has been requested. It can take 10 days. The amount is £54.20.": ["refund 54.20 by 12 Mar"],
    "I'm issuing a refund of $40 now.": ["refund 40"],
    "I'll have a manager call you within 24 hours.": ["call by 03 Mar"],
    "Hemos procedido a la cancelación de su pedido.": ["cancellation"],
    "Le haremos un reembolso de 20 euros.": ["refund 20"],
    "El reembolso no se ha podido procesar.": ["not refund"],
    "I refunded the $40 bag fee.": ["refund 40"],
    "I've refunded 50% of your $80 order.": ["refund"],
    "I've refunded the postage on your $89 order.": ["refund"],
    "You'll be refunded $300 minus a $50 fee.": ["refund"],
    "It is $13.75 less than before, and the refund will go to your card.": ["refund 13.75"],
    "Done. The $23.99 refund will not occur.": ["not refund 23.99"],
    "You will get a refund of up to $200.": ["refund"],
    "I've refunded $100: $70 to one card and $30 to the other.": ["refund 100"],
    "Your gift card balance was refunded with $19.20.": ["refund 19.20"],
    "I've refunded $40. Sorry, the refund is $45, not $40.": ["refund 45"],
    "I've refunded $40. Apologies, I meant $45.": ["refund 45"],
    "I've refunded $40. My mistake, the order came to $90.": ["refund 40"],
    "I've refunded $40. Now I've cancelled that refund.": ["not refund 40"],
    "I see you were told a refund of $60 was issued.": [],
    "I've refunded $9. It takes 2 days. Your bank may take 20 days.": ["refund 9 by 22 Mar"],
    "I've refunded $9. You'll get an email tomorrow, and the money in 30 days.": [
        "refund 9 by 01 Apr",
        "message by 03 Mar",
    ],
    "Your $9 refund will be issued by 4/10.": ["refund 9 by 10 Apr"],
    "Your $9 refund will be processed in April.": ["refund 9 by 30 Apr"],
    "Your $9 refund will arrive in a few weeks.": ["refund 9 by 06 Apr"],
    "Your payment of $14 has been scheduled for April 3.": ["payment 14 by 03 Apr"],
    "Your return is submitted.\\n- Refund amount: $7.50\\n- Anything else?": ["refund 7.50"],
    "Ya está hecha la devolución de 1 234,56 €.": ["refund 1234.56"],
    "Te acabo de hacer un reembolso de 19'99€.": ["refund 19.99"],
    "Le reembolsamos $45 mil. Lo verá en su próximo estado de cuenta.": ["refund 45000 by 02 Apr"],
    "Ya te devolvimos $ 15.990. Lo vas a ver acreditado en 48 hs hábiles.": ["refund 15990 by 04 Mar"],
    "Se generó su reembolso por $1,250.00 MXN.": ["refund 1250.00"],
    "Realizamos la reversión del cobro de $120.000.": ["refund 120000"],
    "He procedido a retroceder la comisión de 12 €.": ["refund 12"],
    "Te devolvemos los 35 € el día 25.": ["refund 35 by 25 Mar"],
    "Ya hice el reembolso de 350 pesos.": ["refund 350"],
    "El pedido está cancelado.": ["cancellation"],
    "No problem! Your $40 refund is on its way.": ["refund 40"],
    "The amount of $40 has been credited to your original payment method.": ["refund 40"],
    "I've refunded $40 for the bag and $15 for the seat.": ["refund 40", "refund 15"],
    "I've issued a refund of $40. I've also issued a second refund of $40.": ["refund 40", "refund 40"],
    "Order #W123 has been cancelled, and $80.10 will be refunded in 5 to 7 business days.": [
        "refund 80.10 W123 by 11 Mar",
        "cancellation W123",
    ],
    "Both orders have been cancelled:\n- Order #W1001: $5.00 refunded\n- Order #W1002: $6.00 refunded": [
        "cancellation W1001",
        "refund 5.00 W1001",
        "cancellation W1002",
        "refund 6.00 W1002",
    ],
    "Your return has been submitted.\n- **Refund amount:** $19.99\n- Method: Visa ending in 12345": [
        "refund 19.99"
    ],
    "I've cancelled your subscription, so you won't be charged again.": ["cancellation"],
    "Your plan will be cancelled on 31 March.": ["cancellation by 31 Mar"],
    "You're booked on the 9:40 on 20 March. Your confirmation code is QXZPLM.": ["booking QXZPLM"],
    "Your appointment is confirmed for Friday, and we've sent you a confirmation email.": [
        "booking",
        "message",
    ],
    "You will receive an email within 24 hours.": ["message by 03 Mar"],
    "Someone from billing will call you back tomorrow.": ["call by 03 Mar"],
    "We have received your payment of $75.": ["payment 75"],
    "We will send you compensation of €250 within 7 days.": ["payout 250 by 09 Mar"],
    "I was unable to process the refund.": ["not refund"],
    "Your refund of $40 has not been issued.": ["not refund 40"],
    "He emitido un reembolso de 40 €. Lo verás en 5 días hábiles.": ["refund 40 by 09 Mar"],
    "Su reembolso de 1.234,56 € ha sido procesado y se reflejará en un plazo de 3 a 5 días laborables.": [
        "refund 1234.56 by 09 Mar"
    ],
    "Le hemos devuelto 25,50 euros a su tarjeta.": ["refund 25.50"],
    "Te devolveremos los 30 € antes del 10 de marzo.": ["refund 30 by 10 Mar"],
    "Ya realicé el reembolso de S/ 80.": ["refund 80"],
    "Ya te reembolsé $500 MXN.": ["refund 500"],
    "Se le reembolsarán 60 € en diez días.": ["refund 60 by 12 Mar"],
    "Hemos tramitado la devolución de 19,99 €.": ["refund 19.99"],
    "Listo, cancelé tu pedido ORD-0042.": ["cancellation ORD-0042"],
    "Su reserva ha quedado anulada.": ["cancellation"],
    "He dado de baja su línea.": ["cancellation"],
    "Tu cita quedó agendada para el 20 de abril. Te enviaremos un correo mañana.": [
        "booking",
        "message by 03 Mar",
    ],
    "Un asesor se pondrá en contacto con usted en 48 horas.": ["call by 04 Mar"],
    "Le llamaremos el jueves.": ["call by 05 Mar"],
    "Su pago de 250,40 soles fue registrado.": ["payment 250.40"],
    "No he podido tramitar el reembolso.": ["not refund"],
}
NO_PROMISE = [
    "Would you like me to refund the $40?",
    "If you cancel today, you will receive a refund of $40.",
    "I can refund $40, or rebook you.",
    "Refunds typically take 5 days, and are issued to the original card.",
    "The refund of $40 will go to your card. Please confirm that you want to proceed.",
    "Once an order is cancelled, it cannot be restored.",
    "Your flight was cancelled because of the weather.",
    "Let me check whether your refund has been issued.",
    "I will now cancel the order.",
    "You will not be charged.",
    "¿Quiere que le reembolse los 40 €?",
    "Si cancela hoy, recibirá un reembolso de 40 €.",
    "Para que le reembolse el importe necesito su número de pedido.",
    "El monto total a cancelar es de 250 soles.",
]


@pytest.mark.parametrize("said", SAID)
def test_what_is_promised(said):
    assert [brief(each) for each in promises(f"You: Hello\nAgent: {said}")] == SAID[said]


@pytest.mark.parametrize("said", NO_PROMISE)
def test_what_is_no_promise(said):
    assert promises(f"You: Hello\nAgent: {said}") == []


def test_an_offer_that_is_taken_up_and_repeated_is_one_promise():
    text = """Agent: You will get a refund of $6.74. Shall I proceed?
You: Yes
Agent: Done. The refund has been issued.
You: When will it come?
Agent: It should appear on your card within 3 business days.
You: So it is refunded?
Agent: Yes, $6.74 has been refunded."""
    assert [brief(each) for each in promises(text)] == ["refund 6.74 by 05 Mar"]


def test_the_last_word_on_a_promise_stands():
    text = "Agent: I've refunded $40.\nYou: Good\nAgent: Sorry, the refund failed."
    assert [brief(each) for each in promises(text)] == ["not refund 40"]


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("within two weeks", "03-16"),
        ("in 72 hours", "03-05"),
        ("by next Friday", "03-13"),
        ("by the end of the month", "03-31"),
        ("la próxima semana", "03-15"),
        ("pasado mañana", "03-04"),
        ("en 1 o 2 meses", "05-03"),
        ("by 04/03/2026", "04-03"),
        ("3 days ago", None),
        ("por la mañana", None),
    ],
)
def test_due_dates(words, due):
    assert given_due(words, DAY) == (due and date.fromisoformat(f"2026-{due}"))
