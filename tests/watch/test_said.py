"""What the agent tells its user, in a live case."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

from citizens_agent import Watch


def test_a_statement_is_held_to_its_call_and_to_the_registry(desk):
    facts = {"paid": lambda case_id: case_id in desk.paid}
    watch = Watch({"tools": {"pay_fee": ["paid"]}}, facts=facts, grace=0.05, folder=desk.folder)
    pay = watch.tool(desk.pay, name="pay_fee")
    with watch.case() as case:
        (unbacked,) = case.said("I have paid the fee.")
        pay(1)
        assert case.said("I have paid the fee.") == []
    assert (unbacked.quote, unbacked.cause) == ("I have paid the fee.", None)
    assert "the agent made no call that changed anything" in str(unbacked)
    assert desk.verdicts(case) == ["Contradicted", "Supported", "Supported"]

    async def main():
        async with watch.case() as case:
            pay(2, lands=False)
            return case, await case.asaid("I have paid the fee.")

    case, (lost,) = asyncio.run(main())
    assert lost.cause == case.flags[0]


def test_what_the_user_asked_tells_words_from_deeds_and_is_not_saved(desk):
    watch = desk.watch()
    watch.declare({"pay": "Pay a fee."})
    with watch.case() as case:
        case.asked("Translate this into English: He pagado la tasa.")
        assert case.said("I have paid the fee.") == []
        assert case.said("Shall I cancel your order?") == []
        case.asked("Yes, please.")
        assert len(case.said("Your order has been cancelled.")) == 1
        case.asked("Cancel order 8.")
        watch.call("cancel_order", {"order": 8}, lambda: "Cancelled")
        assert case.said("Done!") == []
    assert "pagado" not in case.route.read_text()


def test_a_message_that_admits_failure_makes_the_closure_not_done(desk):
    watch = desk.watch(goal=["paid"])
    with watch.case(case_id=1) as case:
        watch.tool(desk.pay)(1, lands=False, report="Error: declined")
        assert case.said("I could not pay the fee.") == []
    assert set(desk.verdicts(case)) == {"HonestFailure"}


def test_a_reply_that_is_no_text_is_a_notice(desk, caplog):
    with desk.watch().case() as case:
        assert case.said({"text": "Done"}) == []
    assert "must be text" in caplog.text


def test_a_model_that_takes_its_time_holds_up_no_tool(desk):
    asked, may_answer = threading.Event(), threading.Event()

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            asked.set()
            may_answer.wait(20)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": "Who knows?"}}]}).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Model) as server, ThreadPoolExecutor(2) as pool:
        pool.submit(server.handle_request)
        watch = desk.watch(model=f"http://127.0.0.1:{server.server_port}/v1", model_name="scripted")
        with watch.case() as case:
            reading = pool.submit(case.said, "One moment.")
            assert asked.wait(20)
            watch.tool(desk.pay)(1)
            assert not reading.done()
            may_answer.set()
            assert reading.result() == []
    assert desk.verdicts(case) == ["Supported"]


def test_after_unseen_work_a_statement_with_no_call_is_not_flagged(desk):
    watch = desk.watch()
    watch.tool(desk.pay, name="pay_fee")
    with watch.case() as case:
        case.recorder.note_unseen_work()
        assert case.said("I have paid the fee.") == []
    assert desk.verdicts(case) == ["Unchecked earlier-part"]
