"""Taking hold of a slider as a person does."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider

from tests.driver import LEFT, NO_MODIFIER


def slider_handle(driver, name):
    """The slider, and the pixel at the middle of its handle."""
    slider, option = driver.find(QSlider, name), QStyleOptionSlider()
    slider.initStyleOption(option)
    parts = (QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, slider)
    return slider, slider.style().subControlRect(*parts).center()


def slide(driver, name, pixels):
    slider, start = slider_handle(driver, name)
    QTest.mousePress(slider, LEFT, NO_MODIFIER, start)
    for part in (2, 1):
        QTest.mouseMove(slider, start + QPoint(pixels // part, 0))
    QTest.mouseRelease(slider, LEFT, NO_MODIFIER, start + QPoint(pixels, 0))
    driver.settle()
