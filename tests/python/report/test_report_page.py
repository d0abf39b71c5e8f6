"""What the page says, on the demo's marts and on altered copies of them."""

import html
import re
import shutil

import duckdb
import pytest
import yaml
from click.testing import CliRunner
from dbt_runs import PROJECT, TINY_SHOP

from endcap.command.cli import main
from endcap.report.marts import Marts, open_marts
from endcap.report.page import METHODS, render

REPORT_EXPOSURE = yaml.safe_load((PROJECT / "models/_exposures.yml").read_text())["exposures"][0]
MARTS_READ = {re.findall(r"endcap__\w+", ref)[0] for ref in REPORT_EXPOSURE["depends_on"]}
MAY_BE_EMPTY = sorted(MARTS_READ - {"endcap__methods", "endcap__settings"})
EMPTY_ALONE = set(MAY_BE_EMPTY) - {"endcap__browse_periods", "endcap__tree_clusters", "endcap__tree_merges"}


def content(connection):
    """The page without its styles and scripts."""
    return html.unescape(render(Marts(connection)).partition("<body>")[2].partition("<script>")[0])


def part(page, name):
    return re.search(rf'<(section|header) id="{name}">.*?</\1>', page, re.DOTALL)[0]


def report(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)])


def test_the_first_screen_finds_what_the_demo_planted(shop):
    summary = part(content(shop), "summary")
    [(events,)] = shop.sql(
        "select sum(row_count) from endcap__coverage where feed = 'events' and kind = 'all'"
    ).fetchall()
    [(spare, on_sale, loss, due, slipping)] = shop.sql("""
        select
            count_if(is_recommended), count(*), sum(weekly_loss) filter (is_recommended),
            (select count(*) from endcap__contacts where list_name = 'due'),
            (select count(*) from endcap__customer_outlook where status = 'slipping')
        from endcap__delist_ranking
    """).fetchall()
    assert summary.index("could go") < summary.index("How far to trust it") < summary.index("best sellers")
    for words in (
        "Simulated data",
        "Till lines from 1 Jan 2025 to 31 Dec 2025",
        f"{events:,}",
        "Voltwick, Tessary and Lumessa (female) are worth a nudge",
        ": a clear gain",
        f"{spare} of {on_sale} products could go, losing {loss:.2f} in margin a week",
        f"Remind {due:,} customers",
        f"Win back {slipping:,} customers",
        "“May hamper”, sent on 5 May 2025, earned",
        "Set aside: 1 catalogue row (non-merchandise)",
    ):
        assert words in summary


def test_real_data_is_not_marked_as_simulated(shop):
    shop.execute("update endcap__settings set value = 'your inputs' where setting_name = 'data_source'")
    assert "simulated" not in content(shop).lower()


def test_the_marts_alone_in_any_order_give_the_same_bytes(shop, demo_path, tmp_path):
    result = report(demo_path, "--out", tmp_path / "new/page.html")
    assert result.output == f"{tmp_path}/new/page.html\n"
    assert (tmp_path / "new/page.html").read_bytes() == render(Marts(shop)).encode()


def test_the_exposure_lists_the_marts_that_are_read(shop):
    read = set()

    class Watched:
        def execute(self, query, *parameters):
            read.update(re.findall(r"endcap__\w+", query))
            return shop.execute(query, *parameters)

    render(Marts(Watched()))
    assert read == MARTS_READ


def test_no_customer_id_appears(shop, demo):
    ids = demo.sql("select visitor_id from stg_endcap__events union select customer_id from stg_endcap__customers")
    assert len(ids) > 5000
    assert not {id for (id,) in ids.fetchall()} & set(re.findall(r"[\w.-]+", content(shop)))


@pytest.mark.parametrize(
    ("table", "change", "sign"),
    [
        ("browse_strata", "browsed_bought = 4, browsed_only = {} - 4 where stratum = 'over 65'", "over 65"),
        ("browse_effects", "browsed_bought = 4, browsed_only = {} - 4 where brand = 'Tessary'", "Tessary (worth"),
        ("bought_together", "shopper_count = {}", "What goes with"),
        ("upsell_evaluation", "cart_count = {}", "hidden product"),
        ("upsell_experiment", "converted_count = {} where is_control", "Change against the control"),
        ("next_evaluation", "customer_count = {}", "foresees"),
        ("repurchase", "repeat_buyer_count = {}", "bought again"),
        ("regions", "customer_count = {} where region = 'Coast'", "Coast"),
        ("region_favourites", "shopper_count = {}", "favoured in"),
        ("tree_items", "item_name = 'Rare', customer_count = {} where leaf_index = 0", "Rare"),
        ("propensity_evaluation", "buyers = {}", "Gains"),
        ("propensity_calibration", "visitors = {}", "Calibration"),
        ("propensity_costs", "contacts = {}", "Cost trade-off"),
        ("propensity_model", "scored_count = {}", "Visitors scored"),
        ("outlook_evaluation", "buyers = {}", "How good is the outlook"),
        ("campaign_results", "total = {} where arm = 'holdout'", "May hamper"),
        ("delist_ranking", "buyer_count = 1234, exclusive_buyer_count = {}", "<td>1,234<td>{}"),
    ],
)
def test_a_group_of_ten_is_shown_and_one_of_nine_is_not(shop, table, change, sign):
    for size, is_shown in ((10, True), (9, False)):
        shop.execute(f"update endcap__{table} set {change.format(size)}")
        assert (sign.format(size) in content(shop)) is is_shown


def test_a_count_of_a_few_people_is_not_given(shop):
    shop.execute("update endcap__propensity_scores set decision = if(rank <= 3, 'contact', 'skip')")
    shop.execute("insert into endcap__data_quality values ('customers', 'duplicate', 'set_aside', 3)")
    summary = part(content(shop), "summary")
    assert "under 10 are worth contacting" in summary and "under 10 customers (duplicate)" in summary


def test_tables_of_a_method_that_did_not_run_are_ignored(shop):
    shop.execute("update endcap__methods set has_run = false, reason = 'Needs a thing.' where method = 'upsell'")
    section = part(content(shop), "upsell")
    assert "Did not run. Needs a thing." in section and "<figure" not in section


def test_a_missing_table_costs_only_its_section(copied_marts):
    copied_marts.execute("alter table endcap__tree_merges rename to hidden")  # an error would end a transaction
    try:
        page = content(copied_marts)
    finally:
        copied_marts.execute("alter table hidden rename to endcap__tree_merges")
    assert "endcap__tree_merges does not exist). Run `dbt build --select +tag:decision_tree`" in page
    assert "<figure" in part(page, "propensity")


@pytest.mark.parametrize("tables", [*([name] for name in sorted(EMPTY_ALONE)), MAY_BE_EMPTY])
def test_marts_may_be_empty(shop, tables):
    for table in tables:
        shop.execute(f"delete from {table}")
    page = content(shop)
    assert not re.search(r"\b(None\b(?! to show)|nan\b|A table is missing)", page)
    assert all(part(page, method.name) for method in METHODS)


def test_a_list_that_is_cut_short_says_so(shop, monkeypatch):
    monkeypatch.setattr("endcap.report.sections.decision_tree.MOST_LEAVES", 5)
    monkeypatch.setattr("endcap.report.sections.upsell.MOST_PRODUCTS", 7)
    page = content(shop)
    assert (
        "Shows the 5 most bought items, taken from each group in turn, of 18." in page
        and "Shows the 7 best sellers, of" in page
    )


def test_larger_marts_bring_no_more_rows_into_python(shop, monkeypatch):
    for section, names in {
        "browse_effect": ["MOST_IN_PICKER"],
        "upsell": ["MOST_PRODUCTS", "MOST_VARIANTS"],
        "next_purchase": ["MOST_DUE", "MOST_CATEGORIES", "MOST_CYCLES", "MOST_FAVOURITES"],
        "decision_tree": ["MOST_TREES"],
    }.items():
        for name in names:
            monkeypatch.setattr(f"endcap.report.sections.{section}.{name}", 2)
    keys = {
        "brand": ["browse_summary", "browse_actions", "browse_effects", "browse_strata"],
        "product_id": ["bought_together", "upsell_products"],
        "variant": ["upsell_experiment"],
        "item_id": ["repurchase", "region_favourites"],
        "tree_id": ["trees", "tree_items", "tree_merges", "tree_clusters", "demand_transfer", "range_curve"],
    }
    sizes, read = [], Marts.rows
    monkeypatch.setattr(Marts, "rows", lambda *arguments: sizes.append(len(rows := read(*arguments))) or rows)

    def sizes_after_doubling(mark):
        for key, tables in keys.items():
            for table in (f"endcap__{name}" for name in tables):
                shop.execute(f"insert into {table} select * replace ({key} || '{mark}' as {key}) from {table}")
        sizes.clear()
        assert "A table is missing" not in content(shop)
        return list(sizes)

    [(trees,)] = shop.sql("select count(*) from endcap__trees where item_count > 1").fetchall()
    _, fourfold, eightfold = map(sizes_after_doubling, "abc")
    assert fourfold == eightfold
    assert f"Shows the 2 trees with the most customers, of {8 * trees}." in content(shop)


def test_an_experiment_with_a_faulty_split_claims_no_gain(shop):
    shop.execute("update endcap__upsell_experiment set is_split_as_planned = false")
    page = content(shop)
    assert "cannot be trusted" in page and "clear gain" not in page


def test_doubts_about_the_propensity_model_are_shown(shop):
    assert "warning" not in part(content(shop), "propensity")
    shop.execute("update endcap__propensity_model set caution = 'The log is short.'")
    assert 'warning">The log is short.<' in part(content(shop), "propensity")
    shop.execute("update endcap__propensity_model set is_calibrated = false")
    assert "ranked by their activity alone" in part(content(shop), "propensity")


@pytest.mark.journey
def test_a_tiny_shop_gets_reasons_in_place_of_charts(workbench):
    workbench.run("+exposure:endcap_report", **TINY_SHOP)
    with open_marts(workbench.database) as marts:
        page = render(marts)
    for method in METHODS:
        assert re.search("Too little data|Did not run|too few baskets", part(page, method.name)), method.name
        assert 'class="chart"' not in part(page, method.name)
    assert "Export three months or more" in part(page, "decision_tree") and "lower endcap_" not in page


def test_a_database_of_format_1_shows_every_section_that_it_had(shop, tmp_path):
    added = {
        "methods": "shortage",
        "delist_ranking": "kind, is_recommended, weekly_loss_alone, buyer_count, exclusive_buyer_count, caveat",
        "repurchase_due": "probability, rank",
        "propensity_model": "audience_count, expected_buyers",
    }
    with duckdb.connect(tmp_path / "old.duckdb") as old:
        for name in MARTS_READ:
            if not re.search("outlook|campaign|contacts|delist_evaluation", name):
                old.register("rows", shop.table(name).to_arrow_table())
                columns = added.get(name.removeprefix("endcap__"))
                old.execute(f"create table {name} as select * {f'exclude ({columns})' if columns else ''} from rows")
        old.execute("delete from endcap__methods where method in ('outlook', 'campaigns')")
    assert report(tmp_path / "old.duckdb").exit_code == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [method.name for method in METHODS if "<figure" not in part(page, method.name)] == ["outlook", "campaigns"]


def test_the_report_goes_beside_the_database_and_finds_the_schema(shop, tmp_path):
    database = tmp_path / "shop.duckdb"
    with duckdb.connect(database) as connection:
        connection.execute('create schema "my ""shop"')
        for name in MARTS_READ:
            connection.register("rows", shop.table(name).to_arrow_table())
            connection.execute(f'create table "my ""shop".{name} as from rows')
    assert report(database).output == f"{tmp_path / 'report.html'}\n"
    assert "How shoppers choose in Coffee" in (tmp_path / "report.html").read_text(encoding="utf-8")

    with duckdb.connect(database) as connection:
        connection.execute("create table main.endcap__methods (method text)")
    assert "Choose one with --schema" in report(database).output
    assert "from another version of endcap" in report(database, "--schema", "main").output
    assert report(database, "--schema", 'my "shop').exit_code == 0


def test_bad_files_are_refused_in_one_line(tmp_path):
    empty, text = tmp_path / "empty.duckdb", tmp_path / "notes.duckdb"
    duckdb.connect(empty).close()
    shutil.copy(PROJECT / "Makefile", text)
    for arguments, message in [
        ([empty], "has no table endcap__methods"),
        ([text], "cannot open"),
        ([empty, "--out", empty], "is the database"),
    ]:
        result = report(*arguments)
        assert result.exit_code == 1 and message in result.output and result.output.count("\n") == 1
    assert not (tmp_path / "report.html").exists()
