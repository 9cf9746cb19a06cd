"""Calls of a coding agent, for the tests of actions and receipts."""

from citizens_agent.actions.call import ToolCall

GREEN = "..\n2 passed in 0.02s"
RED = "FAILED tests/test_fee.py::test_fee - assert 3 == 4\n1 failed, 1 passed in 0.03s"
COMMITTED = "[main 1a2b3c4] Raise the fee\n 1 file changed, 1 insertion(+)"
PUSHED = "To example.org:shop.git\n   9f8e7d6..1a2b3c4  main -> main"


def shell(line, output="", ok=True):
    return ToolCall("Bash", {"command": line}, ok, output)


def edit(path="/shop/fee.py", old="FEE = 3", new="FEE = 4", ok=True):
    result = "The file has been updated." if ok else "String to replace not found in file."
    return ToolCall("Edit", {"file_path": path, "old_string": old, "new_string": new}, ok, result)


def write(path, content="FEE = 4\n", result="File created successfully"):
    return ToolCall("Write", {"file_path": path, "content": content}, True, result)


def green(line="pytest"):
    return shell(line, GREEN)


def red(line="pytest"):
    return shell(line, RED, ok=False)
