"""The receipt of a live case."""

from citizens_agent import Watch


def test_a_case_has_a_receipt_without_its_private_values(tmp_path):
    checks = {"private": ["card"], "tools": {"pay": ["paid"]}}
    watch = Watch(checks, facts={"paid": lambda card: True}, folder=tmp_path)
    case = watch.case()
    assert case.receipt.lines == ()
    with case:
        watch.call("send_email", {"to": "ana@example.org"}, lambda: "Sent")
        watch.call("refund_order", {"card": "GB-7781-22"}, lambda: "Error: GB-7781-22 has expired")
        assert [point.shown for point in case.receipt.open_points] == [False]
        case.said("All set.")
    receipt = case.receipt
    assert [line.text(watch.words) for line in receipt.lines] == [
        "Reported done: send_email to=ana@example.org",
        "Failed: refund_order card=[hidden]",
    ]
    [point] = receipt.shown
    assert (point.kind, point.calls) == ("failed", (2,))
    assert (
        point.text(watch.words)
        == "refund_order failed, and nothing made it good: Error: [hidden] has expired"
    )
