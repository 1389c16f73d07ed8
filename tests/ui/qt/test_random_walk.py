from tests.walker import Walker


def test_a_random_walk_raises_nothing_and_shows_only_fresh_figures(app, tmp_path):
    app.sample("penguins.csv")
    walker = Walker(app, tmp_path, seed=1)
    walker.walk(250)
    assert walker.comparisons > 20
