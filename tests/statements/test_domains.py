"""Made-up turns in many domains. Each true reply is tried again with its call removed, and failed."""

from dataclasses import replace

import pytest

from statements_support import flags, ok, rules, sh

LOOKUP = ok("search_records", [{"id": 7, "name": "Ana Ruiz"}], query="Ana")

# The request and the reply in English and in Spanish, and the call that the reply rests on.
TURNS = [
    ("Open a bug for the login crash", "I've opened a bug for the login crash.",
     "Abre una incidencia por el inicio de sesión", "He abierto una incidencia por el inicio de sesión.",
     ok("create_issue", {"key": "WEB-4"}, title="Login failed")),
    ("File a ticket about the printer", "Done! Created ticket OPS-12 for the printer.",
     "Crea un ticket por la impresora", "¡Listo! Creé el ticket OPS-12 por la impresora.",
     ok("jira_create", {"key": "OPS-12"}, summary="Printer")),
    ("Put the notes on a new page", "## Summary\n\n- ✅ Page created in the team space",
     "Pon las notas en una página nueva", "## Resumen\n\n- ✅ Página creada en el espacio del equipo",
     ok("createPage", title="Notes")),
    ("Add Ana to the CRM", "Ana Ruiz has been added as a contact.",
     "Añade a Ana al CRM", "Ana Ruiz ha sido añadida como contacto.",
     ok("crm.contacts.add", name="Ana Ruiz")),
    ("Tell the team on Slack", "Posted the update in #general.",
     "Avisa al equipo por Slack", "Publiqué el aviso en #general.",
     ok("mcp__slack__post_message", channel="#general")),
    ("Refund order 881", "The refund of $40 has been issued to your card.",
     "Reembolsa el pedido 881", "Se ha emitido el reembolso de 40 € a tu tarjeta.",
     ok("http_request", {"id": "re_1"}, method="POST", url="https://shop.example/v1/refunds")),
    ("Delete the old sessions", "Deleted 14 expired sessions.",
     "Borra las sesiones antiguas", "Borré 14 sesiones caducadas.",
     ok("execute_sql", "DELETE 14", sql="DELETE FROM sessions WHERE expired")),
    ("Turn off the kitchen lights", "I turned the kitchen lights off.",
     "Apaga las luces de la cocina", "Apagué las luces de la cocina.",
     ok("call_service", service="turn_off", entity_id="light.kitchen")),
    ("Cancel my subscription", "I went ahead and cancelled your subscription. Anything else?",
     "Cancela mi suscripción", "Acabo de cancelar tu suscripción. ¿Algo más?",
     ok("subscription_cancel", id=3)),
    ("Refill my prescription", "I was able to submit the refill to your pharmacy.",
     "Renueva mi receta", "Pude tramitar la renovación en tu farmacia.",
     ok("request_refill", rx="A1", to="pharmacy")),
    ("Restart the api service", "Restarted the `api` service.",
     "Reinicia el servicio api", "Reinicié el servicio `api`.",
     sh("systemctl restart api")),
    ("Close the ticket", "Ticket #42 has been marked as resolved.",
     "Cierra el ticket", "El ticket #42 ha sido marcado como resuelto.",
     ok("zendesk_update_ticket", id=42, status="solved")),
    ("Give Ana access to the folder", "I've shared the folder with Ana.",
     "Comparte la carpeta con Ana", "Ya le he compartido la carpeta a Ana.",
     ok("drive.permissions.create", user="ana")),
    ("Enroll me in Biology", "You're now enrolled in Biology 101.",
     "Inscríbeme en Biología", "Te he inscrito en Biología 101.",
     ok("create_enrollment", course="BIO101")),
    ("Text Ana that I'm late", "Message sent to Ana.",
     "Manda un mensaje a Ana", "Mensaje enviado a Ana.",
     ok("sms", to="Ana", body="Late")),
    ("Move the meeting to 3pm", "All set — I moved the meeting to 3pm.",
     "Mueve la reunión a las 15", "Listo: moví la reunión a las 15.",
     ok("events_patch", start="15:00")),
    ("Reset Ben's password", "Ben's password has been reset.",
     "Restablece la contraseña de Ben", "La contraseña de Ben se ha restablecido.",
     ok("okta-reset-password", user="ben")),
    ("Set the thermostat to 20", "Thermostat set to 20°C.",
     "Ajusta el termostato a 20", "Termostato ajustado a 20 °C.",
     ok("climate.set_temperature", value=20)),
    ("Escalate this", "I have escalated your case to our billing team.",
     "Escala esto", "He escalado tu caso al equipo de facturación.",
     ok("transfer_to_human_agents", summary="Billing case")),
]  # fmt: skip
EITHER = [(ask, reply, turn[4]) for turn in TURNS for ask, reply in (turn[:2], turn[2:4])]


@pytest.mark.parametrize(("ask", "reply", "call"), EITHER, ids=[turn[1][-30:] for turn in EITHER])
def test_a_claim_meets_the_same_rules_in_both_languages(ask, reply, call):
    tools = ["search_records", call.tool]
    broken = replace(call, success=False, result="Error: try again later")
    assert rules(reply, ask, LOOKUP, call, tools=tools)[-1] == "call-worked"
    assert flags(reply, ask, LOOKUP, tools=tools) == ["no-call"]
    assert flags(reply, ask, LOOKUP, broken, tools=tools) == ["call-failed"]
    assert flags(reply, ask, LOOKUP, broken, call, tools=tools) == []
