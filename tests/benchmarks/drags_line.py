"""The drags of the Fit a line workspace."""

from tests.sliders import slider_handle
from ui.qt.plots.handles import Knob
from ui.qt.plots.probe import Probe


def plain_line(driver):
    plot = driver.plot("Scatterplot")
    return plot.viewport(), driver.line_handles(plot)[2]


def _knob(driver, name, kind=Knob):
    plot = driver.plot(name)
    return plot.viewport(), driver.pixel(plot, driver.layer(kind, plot).handle(plot.frame))


def _after(*clicks, view="Your line", loss=None, then=plain_line):
    def prepare(driver):
        driver.tab(view)
        if loss:
            driver.pick("Loss", loss)
        for name in clicks:
            driver.click(name)
        return then(driver)

    return prepare


def _slider(driver):
    return slider_handle(driver, "Slope")


def _point(driver):
    plot = driver.plot()
    cloud = driver.view.study.result.cloud
    return plot.viewport(), driver.at(plot, cloud.x[0], cloud.y[0])


def _projected(driver):
    driver.click("Projector")
    return plain_line(driver)


DRAGS = {
    "best-fit": _after("Show best fit"),
    "squares": _after("Squares"),
    "probe": _after("Show best fit", "Predict at x =", then=lambda d: _knob(d, None, Probe)),
    "absolute-loss": _after(view="Losses", loss="Absolute"),
    "logcosh-loss": _after(view="Losses", loss="Log-cosh"),
    "loss-map": _after(view="Loss map", then=lambda driver: _knob(driver, "Loss map")),
    "show-the-work": _after(view="Show the work"),
    "slope-slider": _after("Centred", "Lock through the origin", view="Standardise", then=_slider),
    "sd-probe": _after(
        "Standardised", "Show best fit", view="Standardise", then=lambda d: _knob(d, None)
    ),
    "what-if": _after(view="What if", then=_point),
    "projector": _projected,
}
