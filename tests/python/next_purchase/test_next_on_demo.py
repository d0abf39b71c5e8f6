"""The simulator's planted truths, found again in the marts."""

from pytest import approx

from endcap.demo import truth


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


def test_the_model_in_use_beats_both_baselines_and_the_article_on_later_data(simulated):
    scores = simulated.sql("select * from endcap__next_evaluation where period = 'test' and level = 'product'").df()
    assert len(scores) == 2 * 3 * 9  # retailers, lists, models
    for _, models in scores.groupby(["retailer", "list_name"]):
        rivals = models[models.is_baseline | models.model.str.startswith("published")]
        assert models.ndcg[models.is_in_use].item() > rivals.ndcg.max()


def test_the_live_lists_come_from_the_models_marked_as_in_use(simulated):
    def models(table):
        return set(simulated.sql(f"select distinct retailer, list_name, model from {table}").fetchall())

    assert models("endcap__next_purchases") == models("endcap__next_evaluation where is_in_use")
