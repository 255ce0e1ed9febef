"""Keeping the place, folding answers, small screens, and when things fail."""

import shutil
import threading

import pytest

from tests.site.lab_page import visits

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
TOP = "element => element.getBoundingClientRect().top"
TO_READING_LINE = (
    "element => scrollBy(0, element.getBoundingClientRect().top - 240)"
)

visit = pytest.fixture(visits)


def settled(lab):
    lab.page.wait_for_load_state()
    lab.page.evaluate("document.fonts.ready")
    lab.settle()


def test_the_language_switch_returns_to_the_same_passage(visit):
    lab = visit("m05", **PHONE)
    lab.page.locator("details.question summary").first.click()
    for passage in (".gallery figure >> nth=7", "details.question >> nth=1"):
        settled(lab)
        block = lab.page.locator(passage)
        block.evaluate(TO_READING_LINE)
        lab.switch_language()
        settled(lab)
        assert block.evaluate(TOP) == pytest.approx(240, abs=30)
    assert lab.page.locator("details.question[open]").count() == 1


def test_back_from_a_source_page_finds_the_diffs_open(visit):
    lab = visit("m05")
    for summary in lab.page.locator(".changes summary").all():
        summary.click()
    link = lab.page.locator(".changes .origin").last
    link.evaluate(TO_READING_LINE)
    link.click()
    lab.page.wait_for_url("**/source/**")
    lab.page.go_back()
    settled(lab)
    assert link.is_visible()
    assert link.evaluate(TOP) == pytest.approx(240, abs=5)


def test_one_switch_folds_the_answers_everywhere(visit, site):
    lab = visit("m05")
    page, answer = lab.page, lab.page.get_by_text("middle + radius")
    assert answer.filter(visible=True).count()
    page.click(".answers-switch")
    assert page.locator(".excerpt[open] summary", has_text="m05_vert").count()
    for url in ("zh/lessons/m05/", "theory/eigenproblem/"):
        page.goto(site + url)
        assert answer.count()
        assert not answer.filter(visible=True).count()
    page.goto(f"{site}source/shared/ellipse.py/")
    assert not answer.is_visible()
    page.click(".answers-switch")
    assert answer.is_visible()


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(visit):
    lab = visit("m01", is_mobile=True, **PHONE).reach("live")
    slider, opening = lab.root.locator("[name=opacity_0]"), lab.numbers()

    def slide(across, down):
        slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
        box = slider.bounding_box()
        x, y = box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
        screen = lab.page.context.new_cdp_session(lab.page)
        for step, kind in enumerate(["Start", *["Move"] * 8, "End"]):
            point = {"x": x + across * step, "y": y + down * step}
            points = [] if kind == "End" else [point]
            event = {"type": f"touch{kind}", "touchPoints": points}
            screen.send("Input.dispatchTouchEvent", event)
        lab.settle()
        return y - box["height"] / 2 - slider.bounding_box()["y"]

    assert slide(0.5, -12) > 30
    assert lab.numbers() == opening
    slide(0, 0)  # a tap
    assert lab.value("opacity_0") == pytest.approx(0.25, abs=0.08)
    slide(6, 0)
    assert lab.value("opacity_0") > 0.4


def test_a_phone_shows_whole_lines_and_on_its_side_a_whole_picture(visit):
    lab = visit("m05", **PHONE)
    cut = "all => all.filter(code => code.scrollWidth > code.clientWidth + 1)"
    assert lab.page.locator(".listing code").evaluate_all(cut) == []
    lab.page.set_viewport_size({"width": 844, "height": 340})
    box = lab.reach("live").canvas.bounding_box()
    assert box["height"] <= 340 - 48  # under the header
    assert box["width"] == pytest.approx(box["height"] * 4 / 3, abs=1)


def test_a_table_stacks_only_while_it_is_too_wide(browser, site):
    with browser.new_page(viewport={"width": 360, "height": 800}) as page:
        page.goto(f"{site}datasets/")
        cut = "all => all.filter(box => box.scrollWidth > box.clientWidth + 1)"
        assert page.locator(".md-typeset__scrollwrap").evaluate_all(cut) == []
        table = page.locator("article table").first
        assert table.locator("td").first.inner_text().startswith("Layout")
        page.set_viewport_size({"width": 1400, "height": 800})
        table.locator("thead").wait_for(state="visible")
        assert "Layout" not in table.locator("td").first.inner_text()


def reason(page):
    page.locator(".lab").scroll_into_view_if_needed()
    return page.locator(".lab[data-state=still] .lab-note").inner_text()


@pytest.mark.parametrize("file", ["m05.json", "m05.js", "core/gpu.js"])
def test_a_failed_download_is_not_blamed_on_webgl(browser, site, file):
    with browser.new_page() as page:
        page.route(f"**/labs/{file}", lambda route: route.abort())
        page.goto(f"{site}lessons/m05/")
        assert "did not arrive" in reason(page)
        assert "WebGL" not in reason(page)


def test_a_page_opened_as_a_file_says_what_to_do(browser, site_dir):
    with browser.new_page() as page:
        page.goto((site_dir / "lessons/m05/index.html").as_uri())
        assert "opened as a file" in reason(page)
        assert "http.server" in page.inner_text(".opened-as-file:visible")


def test_a_missing_page_leads_home_under_a_sub_path(
    browser, site_dir, tmp_path
):
    from tools.serve import HOST, open_server

    shutil.copytree(site_dir / "assets", tmp_path / "a/course/assets")
    shutil.copy(site_dir / "404.html", tmp_path)
    with open_server(tmp_path, 0) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://{HOST}:{server.server_port}/a/course/"
        assert page.goto(f"{home}lessons/gone/").status == 404
        page.wait_for_selector(f'a[href="{home}"]')
        page.wait_for_selector(f'a[href="{home}zh/"]')
        server.shutdown()
