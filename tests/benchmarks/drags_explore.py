"""The drags of Explore, for bench_drag."""

from PySide6.QtWidgets import QSlider

from tests.sliders import slider_handle
from ui.qt.plots.handles import Knob


def knob(driver, name=None):
    plot = driver.plot(name)
    return plot.viewport(), driver.pixel(plot, driver.layer(Knob, plot).handle(plot.frame))


def bin_width(driver, x="(none)"):
    driver.tab("Explore", "Plot")
    driver.pick("x", x)
    if x == "g":
        driver.pick("Draw as", "Histograms")
    return slider_handle(driver, "Bin width")


def guess(driver, loss="Squared"):
    driver.tab("Explore", "Guess the mean")
    driver.click(loss)
    driver.click("Show the answer")
    return knob(driver, "Histogram")


def bins(driver):
    driver.tab("Explore", "Conditional means")
    return slider_handle(driver, "Number of bins")


def cut(driver, most=False):
    driver.tab("Explore", "Conditional means")
    if most:
        driver.keys("End", on=driver.find(QSlider, "Number of bins"))
    return knob(driver)


DRAGS = {
    "bin-width": bin_width,
    "bin-width-by-level": lambda driver: bin_width(driver, "g"),
    "guess-squared": guess,
    "guess-absolute": lambda driver: guess(driver, "Absolute"),
    "number-of-bins": bins,
    "cut": cut,
    "cut-of-30": lambda driver: cut(driver, most=True),
}
