"""The simulator's planted truths, found again in the marts."""

from pytest import approx

from endcap.demo import simulate, truth
from endcap.next_purchase.periods import VARIANTS


def test_the_planted_cycles_are_found_at_each_retailer(simulated):
    cycles = simulated.sql("select * from endcap__repurchase where level = 'product'").df().set_index("item_name")
    for name, days in truth.REPURCHASE_DAYS.items():
        assert cycles.interval_days[name].tolist() == approx([days, days], rel=0.1)
        assert cycles.repurchase_score[name].min() > 0.5


def test_durables_never_come_due_nor_enter_buy_again(simulated):
    query = "select distinct status from endcap__repurchase_due where product_name in ?"
    assert simulated.execute(query, [list(truth.DURABLES)]).fetchall() == [("not_expected",)]
    query = "select count(*) from endcap__next_purchases where list_name = 'buy_again' and product_name in ?"
    assert simulated.execute(query, [list(truth.DURABLES)]).fetchall() == [(0,)]


def test_each_region_favours_its_planted_category(simulated):
    query = "select * from endcap__region_favourites where level = 'category' and rank = 1"
    found = simulated.sql(query).df().set_index(["retailer", "region"])
    assert found.item_name.to_dict() == truth.REGION_CATEGORIES
    assert found.ci_low.min() > 1


def test_delisted_products_are_in_no_list(simulated):
    for table in ("endcap__next_purchases", "endcap__next_fallbacks", "endcap__repurchase_due"):
        names = set(simulated.sql(f"select distinct product_name from {table}").df().product_name)
        assert len(names) >= 10 and names.isdisjoint([*truth.DELISTED, truth.CARRIER_BAG])


def test_the_model_in_use_beats_the_baselines_and_the_published_models_on_later_data(simulated):
    scores = simulated.sql("select * from endcap__next_evaluation where period = 'test' and level = 'product'").df()
    scores = scores[scores.list_name.isin(["next_basket", "buy_again", "discover"])]
    assert scores.groupby(["retailer", "list_name"]).size().tolist() == [6] * 6
    for _, models in scores.groupby(["retailer", "list_name"]):
        rivals = models[models.is_baseline | models.model.str.startswith("published")]
        assert models.ndcg[models.is_in_use].item() > rivals.ndcg.max()


def test_the_live_lists_come_from_the_models_marked_as_in_use(simulated):
    def models(table):
        return set(simulated.sql(f"select distinct retailer, list_name, model from {table}").fetchall())

    in_use = models("endcap__next_evaluation where is_in_use and list_name != 'due'")
    assert models("endcap__next_purchases") == {
        (retailer, name.replace("first_", "next_"), model) for retailer, name, model in in_use
    }


def test_what_is_due_beats_a_decayed_count_and_is_calibrated(simulated):
    scores = simulated.sql("from endcap__next_evaluation where period = 'test' and list_name = 'due'").df()
    assert len(scores) == 2 * 2 * 2  # retailers, levels, models
    for _, models in scores.groupby(["retailer", "level"]):
        used = models[models.is_in_use].iloc[0]
        assert used.average_precision > 1.03 * models.average_precision[models.is_baseline].item()
        assert used.expected_count == approx(used.bought_count, rel=0.12)


def test_due_is_a_short_list_that_follows_each_cycle(simulated):
    due = simulated.sql("from endcap__repurchase_due").df()
    assert due[due.status == "due"].groupby(["retailer", "customer_id"]).size().max() <= 5
    assert due.probability[due.status == "due"].mean() > 5 * due.probability[due.status != "due"].mean()
    regulars = due[(due.product_name == "Whiskerby Cat Food") & (due.gap_count >= 5)]
    waited = (due.last_bought_on.max() - regulars.last_bought_on).dt.days
    assert regulars.probability[waited.between(22, 28)].mean() > 3 * regulars.probability[waited < 10].mean()


def test_visitors_who_have_not_bought_get_what_they_looked_at(simulated):
    [(listed, of_viewed)] = simulated.sql("""
        select count(*), avg(((customer_id, product_id) in (
            select (customer_id, product_id) from int_endcap__events
        ))::int)
        from endcap__next_purchases where model in ('browsing', 'lately_viewed') and rank = 1
    """).fetchall()
    assert listed > 50 and of_viewed > 0.5
    models = simulated.sql("select model from endcap__next_evaluation where list_name = 'first_basket'").df().model
    assert {"lately_viewed", "popular"} < set(models)


def test_the_published_variants_are_scored_on_request(build):
    shop = simulate(scale=0.04, days=120)
    inputs = {"transactions": shop.transactions.to_pandas(), "products": shop.products.to_pandas()}
    scores = build("+endcap__next_evaluation", inputs, score_variants=True).sql("from endcap__next_evaluation").df()
    assert set(scores.model[scores.ndcg > 0]) > set(VARIANTS)
