"""The page in headless Chromium, with no network."""

import csv
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from endcap.report.marts import Marts
from endcap.report.page import render

pytestmark = pytest.mark.journey

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
AWKWARD = """</script><!--<b>'"&lt; %{x} {{1}} $茶$"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not on PATH")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_report(browser, shop, tmp_path):
    """Fails the test on any console message, script error or request for another file."""
    file, faults = tmp_path / "report.html", []
    page = browser.new_page(offline=True, viewport={"width": 1280, "height": 800})
    page.set_default_timeout(120_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request",
        lambda request: not request.url.startswith((file.as_uri(), "blob:", "about:")) and faults.append(request.url),
    )

    def open_report():
        file.write_text(render(Marts(shop)), encoding="utf-8")
        page.goto(file.as_uri())
        settle(page)
        return page

    yield open_report
    page.close()
    assert faults == []


def settle(page):
    page.wait_for_selector(".chart:not([aria-busy=false])", state="detached")


def choose(page, section, picker, option):
    page.locator(section).get_by_label(picker, exact=True).select_option(label=option)
    settle(page)


def figure(page, title):
    return page.locator("figure", has=page.locator("figcaption", has_text=title))


def labels(chart):
    return chart.locator(".ytick").all_text_contents()


def plotted(chart, axis="x", trace=0):
    return chart.locator(".chart").evaluate(f"chart => chart.data[{trace}].{axis}")


def values(shop, query):
    return [value for (value,) in shop.sql(query).fetchall()]


def test_each_picker_shows_what_the_marts_hold(open_report, shop):
    page = open_report()

    choose(page, "#browse_effect", "Brand", "Tessary (worth a nudge)")
    assert plotted(figure(page, "Tessary: the link each month, by gender"), "y") == pytest.approx(
        values(
            shop,
            "select odds_ratio from endcap__browse_strata where (brand, stratum) = ('Tessary', 'female') "
            "order by period_start",
        ),
        rel=1e-4,
    )

    page.get_by_label("Search: Product").fill("whole CLOVERDELL")
    page.keyboard.press("Enter")
    settle(page)
    chart = figure(page, "What goes with Cloverdell Whole Milk")
    pairs = "from endcap__bought_together where product_name = 'Cloverdell Whole Milk' and lift >= 1.1 order by rank"
    names = [label.partition(" [")[0] for label in labels(chart)]
    assert names == values(shop, f"select paired_product_name {pairs}")[:10]
    assert plotted(chart) == pytest.approx(values(shop, f"select confidence {pairs}")[:10], abs=1e-4)

    choose(page, "#next_purchase", "Retailer", "Marlowe Market")
    choose(page, "#next_purchase", "Region", "Lakes")
    choose(page, "#next_purchase", "Category", "Pets")
    favourites = "from endcap__region_favourites where (region, level) = ('Lakes', 'product') order by rank limit 3"
    assert plotted(figure(page, "products favoured in Lakes"))[:3] == pytest.approx(
        values(shop, f"select lift {favourites}"), rel=1e-4
    )
    assert "Whiskerby Cat Food" in labels(figure(page, "products in Pets"))

    choose(page, "#decision_tree", "Category", "Yogurt")
    leaves = values(shop, "select item_name from endcap__tree_items where category = 'Yogurt' order by leaf_position")
    assert [name for name in labels(figure(page, "Yogurt: which")) if not name.startswith("Group")] == leaves
    choose(page, "#decision_tree", "If we drop", leaves[0])
    assert sum(plotted(figure(page, f"in place of {leaves[0]}"))) == pytest.approx(1, abs=1e-3)


def test_the_choice_survives_a_reload_and_back(open_report):
    def chosen():
        settle(page)
        picker = page.locator("#decision_tree").get_by_label("Category", exact=True)
        return picker.input_value(), figure(page, "treat as substitutes").locator("figcaption").inner_text().split(":")[
            0
        ]

    page = open_report()
    page.locator("nav").get_by_text("Range review").click()
    choose(page, "#decision_tree", "Category", "Yogurt")
    page.reload()
    assert chosen() == ("Yogurt", "Yogurt")
    page.goto("about:blank")
    page.go_back()
    assert chosen() == ("Yogurt", "Yogurt")
    page.locator("nav").get_by_text("Upsell").click()
    choose(page, "#decision_tree", "Category", "Tea")
    page.go_back()
    page.wait_for_selector("figcaption:has-text('Yogurt: which')")
    assert chosen() == ("Yogurt", "Yogurt")


def test_a_search_lists_its_matches_and_keeps_the_choice(open_report):
    page = open_report()
    search, lookup = page.get_by_label("Search: Product"), page.locator("#upsell .lookup")
    search.fill("spaghetti")
    matches = lookup.locator(".matches button")
    assert matches.count() and all("Spaghetti" in name for name in matches.all_inner_texts())
    matches.first.click()
    search.fill("no such thing")
    assert "Nothing matches" in lookup.inner_text() and lookup.locator(".chart").is_hidden()
    search.fill("")
    assert "Spaghetti" in lookup.locator("figcaption").inner_text() and lookup.locator(".chart").is_visible()


def test_the_delist_list_is_ticked_totalled_and_downloaded(open_report, shop):
    teas = "from endcap__delist_ranking where category = 'Tea' and delist_rank <= 3 order by delist_rank"
    shop.execute("""update endcap__delist_ranking set product_name = '=1+1, "Tea"', weekly_value = -1234.5
        where category = 'Tea' and delist_rank = 1""")
    after, alone, ids = (
        values(shop, f"select {name} {teas}") for name in ("weekly_loss", "weekly_loss_alone", "product_id")
    )
    page = open_report()
    choose(page, "#decision_tree", "Category", "Tea")
    listing = figure(page, "Tea: products to delist")
    total, boxes = listing.locator("output"), listing.get_by_role("checkbox")
    assert total.inner_text() == f"2 ticked, losing {sum(after[:2]):.2f} in margin a week."
    boxes.nth(2).check()
    assert total.inner_text().startswith(f"3 ticked, losing {sum(after):.2f} in")
    boxes.first.uncheck()
    assert f"{sum(alone[1:]):.2f}" in total.inner_text() and f"{sum(after[1:]):.2f}" in total.inner_text()
    assert (
        listing.locator("tbody tr").nth(2).locator("td").nth(1).inner_text()
        in page.get_by_label("If we drop", exact=True).inner_text()
    )

    with page.expect_download() as download:
        listing.get_by_role("button", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Drop"], row["Id"]) for row in rows[:3]] == list(zip(["no", "yes", "yes"], ids, strict=True))
    assert (rows[0]["Product"], rows[0]["Margin a week"]) == ('\'=1+1, "Tea"', "-1234.50")


def test_a_category_prints_on_its_own(open_report):
    page = open_report()
    page.evaluate("window.print = () => {}; null")
    page.get_by_role("button", name="Print this category").click()
    page.emulate_media(media="print")
    printed = page.locator("figcaption:visible").all_inner_texts()
    assert len(printed) >= 4 and len({caption.split(":")[0] for caption in printed}) == 1
    assert page.locator("h1:visible, h2:visible, select:visible").count() == 0


def test_charts_are_labelled_and_fit_a_phone(open_report):
    page = open_report()
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_selector(".chart svg[width='310']")
    settle(page)

    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Sections").click()
    links = [link.bounding_box() for link in page.locator("nav a").all()]
    assert len(links) == 9 and all(box["height"] >= 44 and box["y"] + box["height"] < 740 for box in links)
    page.locator("nav").get_by_text("Campaigns").click()
    assert page.locator("nav a").first.is_hidden() and 0 < page.locator("#campaigns h2").bounding_box()["y"] < 200
    for section in ("browse_effect", "upsell", "next_purchase", "decision_tree", "propensity", "data"):
        charts = page.locator(f"#{section} figure:has(.chart)").all()
        assert len(charts) >= 2, section
        for chart in charts:
            assert chart.locator("figcaption").text_content() and chart.locator(".xtitle").text_content()
            assert chart.locator(".point, .js-line").count() and labels(chart)
            assert chart.locator("svg").first.get_attribute("width") == "310"


def test_names_stay_text(open_report, shop):
    for table, name in [
        ("bought_together", "product_name"),
        ("bought_together", "paired_product_name"),
        ("tree_items", "item_name"),
        ("tree_branches", "attribute"),
        ("tree_clusters", "label"),
        ("trees", "category"),
        ("delist_ranking", "product_name"),
        ("repurchase", "item_name"),
        ("upsell_experiment", "variant"),
    ]:
        shop.execute(f"update endcap__{table} set {name} = ?", [AWKWARD])
    page = open_report()

    assert AWKWARD in page.locator(".findings").first.inner_text()
    assert AWKWARD in figure(page, "products to delist").inner_text()
    assert labels(figure(page, "What goes with"))[0].startswith(AWKWARD)
    assert labels(figure(page, "treat as substitutes"))[1].startswith(AWKWARD)
    assert page.locator("script").count() == 2 and page.locator("main b").count() == 0
