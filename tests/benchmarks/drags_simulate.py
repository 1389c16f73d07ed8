"""The drags of Simulate, for bench_drag."""

from tests.benchmarks.drags_explore import knob
from tests.sliders import slider_handle


def correlation(driver):
    driver.tab("Simulate", "Regression to the mean")
    return slider_handle(driver, "Correlation")


def cutoff(driver):
    driver.tab("Simulate", "Regression to the mean")
    return knob(driver)


def true_line(driver):
    driver.tab("Simulate", "True line")
    driver.click("Draw 1,000")
    return driver.plot("Sample").viewport(), driver.line_handles(driver.plot("Sample"))[2]


def noise(driver):
    true_line(driver)
    return slider_handle(driver, "Noise")


DRAGS = {"correlation": correlation, "cut-off": cutoff, "true-line": true_line, "noise": noise}
