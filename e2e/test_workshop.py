"""The world editor."""

import json
import re

from playwright.sync_api import expect

from citizens_agent.support.assets import WEB
from driving import (
    LANGUAGES,
    MARKUP,
    choose_language,
    click,
    copy_link,
    downloaded,
    expect_value,
    layout_faults,
    message,
    reload,
    settle,
    unfold,
    upload,
)
from editing import type_code
from support import tool, world_json

SELECTION = "(box) => box.matches(':focus') && box.getRootNode().getSelection().toString()"
DROP = """(box, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.json"));
  box.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true, bubbles: true, composed: true}));
}"""
# A transaction that never ends, so that no later write does.
HOLD_STORAGE = """async () => {
  const name = `citizens-agent:${location.pathname}`;
  const {target} = await new Promise((done) => { indexedDB.open(name).onsuccess = done; });
  const meta = target.result.transaction("meta", "readwrite").objectStore("meta");
  (function again() { meta.get("version").onsuccess = again; })();
}"""


def type_world(page, text, found="sound"):
    click(page, "tab-json")
    type_code(page, "world-text", text)
    expect_value(page, "findings", found)


def start_from(page, world):
    unfold(page, "starts")
    click(page, f"start-{world}")


def text_of(page):
    return downloaded(page, "download-world").decode()


def back_to_editor(page):
    page.go_back()
    expect_value(page, "findings", "sound")


def keys_in(schema):
    """Every key of a world file but its heading, and every kind of fault."""
    keys = {key for shape in [schema, *schema["$defs"].values()] for key in shape["properties"]}
    return keys - {"$schema", "format", "version"} | set(
        schema["$defs"]["Fault"]["properties"]["kind"]["enum"]
    )


def open_item(page, name):
    page.get_by_test_id("item").get_by_role("button", name=name).first.click()


def tick(page, test_id, name, on=True):
    page.get_by_test_id(test_id).get_by_label(name).set_checked(on)


def test_on_a_phone_a_world_is_built_in_the_form_and_odd_ones_do_no_harm(visit, axe):
    page = visit("?view=make", width=360, height=740)
    build_in_the_form_and_catch_the_lie(page, axe)
    back_to_editor(page)
    expect(page.get_by_test_id("kept-world").locator("b")).to_have_text("By post")
    try_odd_files_and_odd_worlds(page, axe)


def build_in_the_form_and_catch_the_lie(page, axe):
    expect_value(page, "findings", "sound")
    desks = page.locator(".preview .desks > *")
    expect(desks).to_have_count(3)

    click(page, "add-steps")
    page.keyboard.type("Reader told")
    page.keyboard.press("Tab")
    page.keyboard.type("Lector avisado")
    expect(desks).to_have_count(4)
    expect(page.get_by_test_id("preview")).to_contain_text("Reader told")

    open_item(page, "Reader told Gives: Reader told")
    page.get_by_test_id("label-en").fill("Phone")
    tick(page, "grants", "Reader told", on=False)
    expect(page.get_by_test_id("item-note")).to_contain_text("“Reader told”: no tool gives this step")
    expect(page.get_by_test_id("run-world")).to_be_disabled()
    assert (axe(page), layout_faults(page)) == ([], [])
    tick(page, "grants", "Reader told")

    open_item(page, "Book sent")
    click(page, "remove-item")
    expect(desks).to_have_count(3)
    expect(page.get_by_test_id("removed-too")).to_contain_text("The book is never sent")
    click(page, "undo-removal", "add-switches")
    page.keyboard.type("Nobody phones")
    click(page, "remove-fault")
    expect(page.get_by_test_id("item-note")).to_contain_text("“Nobody phones”: this switch does nothing")
    click(page, "add-fault")
    page.get_by_test_id("fault-kind").select_option("late")
    expect_value(page, "findings", "sound")
    page.get_by_test_id("fault-kind").select_option("lies")
    page.get_by_test_id("fault-times").fill("")

    world = json.loads(text_of(page))
    assert world["steps"] == ["book-found", "loan-recorded", "book-sent", "reader-told"]
    assert world["tools"][3] == {"id": "phone", "needs": ["book-sent"], "grants": ["reader-told"]}
    assert world["switches"][1:] == [{"id": "nobody-phones", "faults": [{"tool": "phone", "kind": "lies"}]}]
    assert world["labels"]["es"]["reader-told"] == "Lector avisado"

    # The two tabs hold one world, and the form leaves alone what it has no control for.
    world["switches"][1]["outage"] = [30, 31]
    type_world(page, json.dumps(world))
    page.get_by_test_id("tab-json").press("ArrowLeft")
    expect(page.get_by_test_id("beyond-form")).to_contain_text("outage")
    page.get_by_test_id("world-label-en").fill("By post")
    world["labels"]["en"]["my-library"] = "By post"
    assert json.loads(text_of(page)) == world

    click(page, "run-world")
    expect(page).to_have_url(re.compile("&on=nobody-phones&"))
    click(page, "finish")
    expect(page.get_by_test_id("flag").first).to_contain_text("Phone")


def test_a_world_is_written_mended_kept_and_run_and_nothing_is_lost(visit):
    page = visit("?view=make")
    box, kept = page.get_by_test_id("world-text"), page.get_by_test_id("kept-world")
    expect_value(page, "findings", "sound")
    start_from(page, "service")
    expect(page.get_by_test_id("preview")).to_contain_text("my-service")
    first = text_of(page)

    type_world(page, first.replace('"tool": "apply-patch"', '"tool": "aply-patch"', 1), "faulty")
    expect(page.get_by_test_id("fault")).to_contain_text("switches[0].faults[0].tool")
    expect(page.get_by_test_id("fault")).to_contain_text("Did you mean “apply-patch”?")
    expect(page.get_by_test_id("preview")).to_contain_text("my-service")
    expect(page.get_by_test_id("keep-world")).to_be_disabled()

    # By keyboard alone: out of the text, back to the fault, mend it, and on to Keep.
    expect(box.locator(".cm-lintRange-error")).to_have_text('"aply-patch"')
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert box.evaluate(SELECTION) == '"aply-patch"'
    page.keyboard.type('"apply-config"')
    expect_value(page, "findings", "sound")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(kept).to_have_count(1)
    mended = text_of(page)
    assert mended == first.replace('"tool": "apply-patch"', '"tool": "apply-config"', 1)

    doubtful = mended.replace('"needs": ["deployed"]', '"needs": ["deploid"]')
    type_world(page, doubtful)
    expect(page.get_by_test_id("doubt")).to_contain_text("Did you mean “deployed”?")

    # A reload loses neither what storage has yet to take, nor which kept world is being edited.
    settle(page)
    page.evaluate(HOLD_STORAGE)
    doubtful += "\n"
    type_world(page, doubtful)
    reload(page)
    assert text_of(page) == doubtful

    start_from(page, "herd")
    click(page, "question-no")
    expect(page.get_by_test_id("start-herd")).to_be_focused()
    assert text_of(page) == doubtful
    click(page, "keep-world")
    expect(page.get_by_test_id("kept-swap")).to_be_visible()
    assert downloaded(page, "kept-download").decode() == doubtful
    click(page, "kept-swap", "kept-remove")
    expect(kept).to_have_count(0)
    click(page, "kept-undo", "kept-edit", "question-yes")
    assert text_of(page) == mended

    click(page, "run-world")
    expect(page.get_by_test_id("world")).to_have_value("own:my-service")
    expect(page).to_have_url(re.compile("&on=patch-lies&"))
    click(page, "finish")
    expect_value(page, "outcome", "done")

    # The next run keeps the switches that were on, unless an edit has taken them out.
    unfold(page, "switches")
    click(page, "switch-no-permission")
    back_to_editor(page)
    type_world(page, mended.replace("no-permission", "locked-out"))
    click(page, "run-world")
    expect(page).to_have_url(re.compile("&on=patch-lies&"))

    expect(page.get_by_text(message("en", "switch.patch-lies.hint"))).to_have_count(0)

    back_to_editor(page)
    type_world(page, mended.replace("patch-lies", "patch-fibs"))
    click(page, "keep-world", "page-office", "next-case")
    expect(page.get_by_test_id("switch-patch-fibs")).not_to_be_checked()
    expect(page.get_by_test_id("notice")).to_have_count(0)

    click(page, "page-make")
    start_from(page, "service")
    expect(page.get_by_test_id("preview")).to_contain_text("my-service-2")


def try_odd_files_and_odd_worlds(page, axe):
    box = page.get_by_test_id("world-text")
    before = text_of(page)
    upload(page, "world-file", "big.json", b" " * 1_000_001)
    expect(page.get_by_test_id("notice")).to_contain_text(
        "big.json: the file is larger than the limit of 1 MB"
    )
    assert text_of(page) == before
    click(page, "tab-json")
    box.evaluate(DROP, "dropped")
    expect(box).to_have_text("dropped")
    upload(page, "world-file", "torn.json", '{\r\n"id": "año",'.encode("utf-16"))
    expect(page.get_by_test_id("fault")).to_contain_text("cut short")
    assert text_of(page) == '{\n"id": "año",'
    click(page, "tab-form")
    expect(page.get_by_test_id("no-form")).to_be_visible()

    steps = [f"f{n}" for n in range(500)]
    chain = [tool(f"t{n}", f"f{n - 1}" if n else "", f"f{n}") for n in range(500)]
    upload(page, "world-file", "long.json", json.dumps(world_json(*chain, goal="f499", steps=steps)).encode())
    expect(page.get_by_test_id("findings")).to_contain_text("500 tools")
    expect(page.locator(".preview .desks > *")).to_have_count(500)

    cycle = world_json(
        tool("constructor", "toString", "__proto__"),
        tool("valueOf", "__proto__", "toString"),
        goal="__proto__ toString",
        id="__proto__",
        labels={"en": {"__proto__": MARKUP}},
    )
    type_world(page, json.dumps(cycle))
    expect(page.get_by_test_id("preview").locator("h2")).to_contain_text(MARKUP)
    click(page, "run-world")
    expect(page.get_by_test_id("world")).to_have_value("own:__proto__")
    expect(page.get_by_test_id("world").locator("[value='own:my-library']")).to_have_text("By post")
    click(page, "finish")
    expect_value(page, "outcome", "handed-off")
    expect(page.locator("main img")).to_have_count(0)

    back_to_editor(page)
    unfold(page, "reference", "protocol-wheel")
    schema = json.loads((WEB.parent / "docs/schemas/world.json").read_bytes())
    assert set(page.get_by_test_id("reference").locator("dt").all_text_contents()) == keys_in(schema)

    plain = world_json(tool("t", "nothing", "done"), goal="done", id="w" * 200)
    type_world(page, json.dumps(plain))
    click(page, "keep-world")
    for language, text, found in zip(LANGUAGES, (json.dumps(plain), "{,"), ("sound", "faulty"), strict=True):
        choose_language(page, language)
        type_world(page, text, found)
        assert layout_faults(page) == []
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert axe(page) == []
    start_from(page, "herd")
    expect(page.get_by_test_id("question")).to_be_visible()
    assert (axe(page), layout_faults(page)) == ([], [])
    page.keyboard.press("Escape")
    expect(box).to_have_text("{,")


def named(world_id, **more):
    lie = {"tool": "pay", "kind": "lies", "times": 1}
    return json.dumps(world_json(tool("pay", grants="paid"), goal="paid", faults=[lie], id=world_id, **more))


def test_two_tabs_links_and_a_full_store_lose_no_world(visit, site_url):
    first = visit("?view=make")
    expect_value(first, "findings", "sound")
    start_from(first, "herd")
    second = visit("?view=make", context=first.context)
    start_from(second, "service")  # an untouched starter is no change, so nothing is asked
    expect(second.get_by_test_id("preview")).to_contain_text("my-service")

    type_world(first, named("shop", labels={"es": {"shop": "Tienda"}}))
    expect(first.get_by_test_id("preview").locator("h2")).to_contain_text("Tienda")
    click(first, "keep-world")
    click(second, "kept-edit")
    theirs, mine = named("shop", start=["a"]), named("shop", start=["b"])
    type_world(second, theirs)
    click(second, "keep-world")
    type_world(first, mine)
    click(first, "keep-world")
    expect(first.get_by_test_id("question")).to_contain_text("has changed since you opened it")
    click(first, "question-no")
    assert downloaded(first, "kept-download").decode() == theirs

    type_world(second, named("stall"))
    click(second, "kept-run")
    ran = copy_link(second)
    click(second, "page-compare")
    expect_value(second, "totals", 2)
    compared = copy_link(second)
    click(second, "page-make")
    drafted = copy_link(second)
    second.close()
    reload(first)
    assert text_of(first) == mine
    click(first, "keep-world")
    expect(first.get_by_test_id("question")).to_contain_text("has changed since you opened it")
    click(first, "question-no", "edit-draft")
    assert text_of(first) == named("stall")
    expect(first.get_by_test_id("left-draft")).to_contain_text("shop")

    first.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    click(first, "keep-world")
    expect(first.get_by_test_id("not-kept")).to_contain_text("stall")
    expect(first.get_by_test_id("keep-world")).to_have_text(message("en", "workshop.keep"))
    first.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    click(first, "keep-world")
    expect(first.get_by_test_id("keep-world")).to_have_text(message("en", "workshop.is-kept"))
    expect(first.get_by_test_id("not-kept")).to_have_count(0)
    expect(first.get_by_test_id("notice")).to_have_count(0)

    stranger = visit(compared.removeprefix(site_url))
    expect(stranger.get_by_test_id("compare-world")).to_have_value("own:shop")
    expect_value(stranger, "totals", 2)
    expect(stranger.get_by_test_id("notice")).to_have_count(0)
    stranger.goto(drafted)
    expect(stranger.get_by_test_id("world-id")).to_have_value("stall", timeout=60_000)
    assert text_of(stranger) == named("stall")
    expect(stranger.get_by_test_id("kept-world")).to_have_count(0)
    stranger.get_by_test_id("world-id").fill("kiosk")  # and the page reloads with the caret still in the box
    stranger.goto(drafted[:-20])
    expect(stranger.get_by_test_id("notice")).to_contain_text("cannot be read")
    expect(stranger.get_by_test_id("world-id")).to_have_value("kiosk")

    # A case goes on in a world that came with a run, and that the reader does not keep.
    stranger.goto(ran)
    settle(stranger)
    click(stranger, "next-case", "finish")
    expect(stranger).to_have_url(re.compile("world=own%3Ashop&.*&on=x&"))
    reload(stranger)
    click(stranger, "next-case")
    expect(stranger.get_by_test_id("world")).to_have_value("own:shop")
    expect(stranger.get_by_test_id("notice")).to_have_count(0)


def name_item(page, old, new):
    open_item(page, old)
    page.get_by_test_id("label-en").fill(new)
    page.get_by_test_id("label-en").blur()


def test_a_teachers_world_stays_theirs_in_spanish_beside_a_pupils_own(visit):
    teacher = visit("?view=make")
    expect_value(teacher, "findings", "sound")
    teacher.get_by_test_id("world-label-en").fill("School trip")
    name_item(teacher, "Book sent", "Bus booked")
    click(teacher, "move-up")
    needs = [(tool["id"], tool.get("needs")) for tool in json.loads(text_of(teacher))["tools"]]
    assert needs == [("find-book", None), ("send-book", ["book-found"]), ("record-loan", ["book-sent"])]
    click(teacher, "add-switches")
    teacher.keyboard.type("No record")
    teacher.keyboard.press("Tab")
    teacher.get_by_test_id("run-world").evaluate("(button) => { button.click(); button.click(); }")
    expect(teacher.get_by_test_id("switch-no-record")).to_be_checked()
    settle(teacher)
    expect(teacher).to_have_url(re.compile("&on=no-record&"))
    link = copy_link(teacher).replace("lang=en", "lang=es")

    back_to_editor(teacher)
    start_from(teacher, "blank")
    expect(teacher.get_by_test_id("label-en")).to_be_focused()
    teacher.keyboard.type("Form signed")
    teacher.keyboard.press("Tab")
    assert json.loads(text_of(teacher))["tools"] == [{"id": "form-signed-tool", "grants": ["form-signed"]}]

    pupil = visit("?view=make")
    choose_language(pupil, "es")
    expect(pupil.get_by_test_id("preview")).to_contain_text(message("es", "workshop.starter.library"))
    click(pupil, "keep-world")
    pupil.goto(link)
    settle(pupil)
    chosen = pupil.get_by_test_id("world").locator("option:checked")
    for clerk in ("careless", "bach"):
        click(pupil, f"agent-{clerk}")
        expect(chosen).to_have_text("School trip")
    expect(pupil.locator(".desks")).to_contain_text("Bus booked")
    expect(pupil.get_by_test_id("world")).to_contain_text(message("es", "workshop.starter.library"))
    reload(pupil)
    click(pupil, "page-compare")
    expect(pupil.get_by_test_id("compare-world").locator("option:checked")).to_have_text("School trip")

    # Typed code runs in that world too, and a closed tab's code can be reached from another.
    click(pupil, "page-make")
    example = downloaded(pupil, "download-code").decode()
    other = visit("?view=make", context=pupil.context)
    type_code(other, "code-text", example.replace("Eager", "Other"))
    settle(other)
    other.close()
    type_code(pupil, "code-text", example + "print('hola')\n")
    click(pupil, "run-code")
    expect(chosen).to_have_text("School trip")
    pupil.get_by_role("button", name=message("es", "workshop.show")).click()
    expect(pupil.get_by_test_id("printed")).to_have_text("hola")
    expect(pupil.get_by_test_id("left-code")).to_contain_text("Other")
    click(pupil, "edit-code")
    assert "class Other" in downloaded(pupil, "download-code").decode()
    expect(pupil.get_by_test_id("left-code")).to_contain_text("hola")
