"""What a tool does, in any convention of naming."""

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_names import purpose_of


@pytest.mark.parametrize(
    ("tool", "arguments", "deed"),
    [
        ("jira_create", {}, "create"),
        ("crm.contacts.add", {}, "add"),
        ("mcp__slack__post_message", {}, "send"),
        ("createRefund", {}, "refund"),
        ("crear_solicitud", {}, "submit"),
        ("find_or_create_user", {}, "create"),
        ("calendar", {"action": "delete"}, "delete"),
        ("http_request", {"method": "POST", "url": "https://shop.example/v1/refunds"}, "refund"),
        ("run_query", {"sql": "-- tidy\nDELETE FROM sessions"}, "delete"),
        ("graphql", {"query": "mutation { cancelOrder(id: 1) { id } }"}, "cancel"),
    ],
)
def test_a_write_and_its_deed(tool, arguments, deed):
    purpose = purpose_of(ToolCall(tool, arguments))
    assert (purpose.role, deed in purpose.deeds) == (Role.WRITES, True)


@pytest.mark.parametrize(
    ("tool", "arguments", "role"),
    [
        ("get_order_details", {}, Role.READS),
        ("order_status", {}, Role.READS),
        ("email.search_emails", {"query": "delete the old ones"}, Role.READS),
        ("run_query", {"sql": "select 1"}, Role.READS),
        ("calendar", {"action": "list"}, Role.READS),
        ("fetch", {"url": "https://example.org/send"}, Role.READS),
        ("TodoWrite", {}, Role.READS),
        ("op_17", {}, Role.UNKNOWN),
        ("browser_click", {}, Role.ANYTHING),
        ("Task", {"prompt": "Send it"}, Role.DELEGATES),
    ],
)
def test_the_other_roles(tool, arguments, role):
    assert purpose_of(ToolCall(tool, arguments)).role is role


def test_a_description_tells_what_a_name_does_not():
    assert "send" in purpose_of(ToolCall("op_17", {}), "Sends a letter.").deeds
    assert purpose_of(ToolCall("op_17", {}), "Returns the balance.").role is Role.READS
