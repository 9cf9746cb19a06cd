import os

import pytest

from browsers import find_firefox
from marionette import firefox

pytestmark = pytest.mark.variant


@pytest.mark.skipif(not (find_firefox() or os.environ.get("CI")), reason="Firefox is not installed")
def test_firefox_starts_the_page_and_judges_a_case(site_url, tmp_path):
    with firefox(find_firefox(), tmp_path) as send:

        def find(selector):
            (element,) = send("FindElement", using="css selector", value=selector).values()
            return element

        def attribute(selector, name):
            return send("GetElementAttribute", id=find(selector), name=name)

        send("Navigate", url=f"{site_url}?agent=hybrid&on=gateway-lies")
        assert attribute("body:not([data-state=loading])", "data-state") == "ready"
        send("ElementClick", id=find("[data-testid=finish]"))
        assert attribute("[data-testid=outcome]:not([data-value=running])", "data-value") == "done"
        assert attribute("[data-testid=flag]", "data-n") == "3"
