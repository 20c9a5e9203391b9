"""The HTML pages and the Mermaid drawing, in Chromium."""

import shutil
from collections.abc import Iterator

import pytest
from conftest import HOSTILE, MODULES, Sandbox
from playwright.sync_api import Browser, Page, expect, sync_playwright


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that must raise no error or dialog, and load nothing but itself."""
    surprises: list[str] = []
    page = browser.new_page()
    page.on("dialog", lambda dialog: surprises.append(dialog.message))
    page.on("pageerror", lambda error: surprises.append(error.message))
    page.on("request", lambda request: None if request.is_navigation_request() else surprises.append(request.url))
    yield page
    page.close()
    assert not surprises


def test_findings_can_be_filtered(sandbox: Sandbox, page: Page) -> None:
    page.goto(sandbox.report("html").as_uri())
    rows = page.locator("[data-row]:visible")
    expect(rows).to_have_count(3)
    page.get_by_label("Severity").select_option("warning")
    expect(rows).to_have_count(2)
    page.get_by_label("Filter").fill("SCRIPT todo")
    expect(rows.locator(".place")).to_have_text(f"{HOSTILE}:1:1")
    expect(rows).to_contain_text("</p><script>alert(1)</script>")
    page.get_by_label("Filter").fill("absent")
    expect(page.get_by_text("No finding matches")).to_be_visible()
    page.get_by_role("link", name="1 finding").click()
    expect(rows).to_have_attribute("data-rule", "docs/licence")


def test_phases_show_their_progress(sandbox: Sandbox, page: Page) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(sandbox.report("html").as_uri())
    expect(page.locator(".phases .tag")).to_have_text(["in progress", "pending"])
    expect(page.get_by_role("progressbar").first).to_have_attribute("aria-valuenow", "50")
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_findings_show_without_scripts(sandbox: Sandbox, browser: Browser) -> None:
    page = browser.new_page(java_script_enabled=False)
    page.goto(sandbox.report("html").as_uri())
    expect(page.locator("[data-row]:visible")).to_have_count(3)


def test_a_fleet_can_be_filtered(sandbox: Sandbox, page: Page) -> None:
    sandbox.sh("mkdir '<script>' && cp README.md '<script>' && touch '<script>/LICENSE'")
    page.goto(sandbox.write("fleet.html", sandbox.sh("overseer fleet . '<script>' absent --format html", 2)).as_uri())
    expect(page.locator("thead code")).to_have_text(["docs/licence", "docs/todo"])
    page.get_by_label("Status").select_option("pass")
    expect(page.locator("[data-row]:visible .name")).to_have_text("<script>")


def test_mermaid_draws_the_graph(sandbox: Sandbox, page: Page) -> None:
    page.add_script_tag(path=MODULES / "@mermaid-js/tiny/dist/mermaid.tiny.js")
    draw = "async source => { document.body.innerHTML = (await mermaid.render('graph', source)).svg }"
    page.evaluate(draw, sandbox.sh("overseer graph"))
    names = ["docs/licence", "docs/readme", "docs/title", "docs/todo", "facts.pages"]
    assert sorted(page.locator(".node").all_text_contents()) == names
