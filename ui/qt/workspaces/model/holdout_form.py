"""How rows are held out."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from model.choices.model import Holdout, Scheme
from model.errors import PlumblineError
from model.modelling.holdout import MOST_SPLITS, SHARES
from ui.qt.controls import column, form
from ui.qt.fields import NumberField, Segments

SCHEMES = (("k folds", Scheme.FOLDS), ("Random splits", Scheme.SPLITS))
LAST_SEED = 999_999_999


def _whole(value: float, lowest: int, highest: int) -> int:
    if not (lowest <= value <= highest and value.is_integer()):
        raise PlumblineError(f"Type a whole number from {lowest} to {highest:,}.")
    return int(value)


class HoldoutForm(QWidget):
    def __init__(self, chosen: Callable[[Holdout], object]) -> None:
        super().__init__()
        self._chosen, self._now = chosen, Holdout()
        self.scheme = Segments("Hold out", SCHEMES, lambda s: chosen(replace(self._now, scheme=s)))
        self.folds = NumberField("Folds", self._set_folds)
        self.repeats = NumberField("Splits", self._set_repeats)
        self.share = NumberField("Percent held out", self._set_share)
        self.seed = NumberField("Seed", self._set_seed)
        fields = (self.folds, self.repeats, self.share, self.seed)
        self._form = form(*((field.accessibleName(), field) for field in fields))
        self.setLayout(column(self.scheme, self._form))

    def present(self, holdout: Holdout) -> None:
        self._now, by_folds = holdout, holdout.scheme is Scheme.FOLDS
        self.scheme.show_value(holdout.scheme)
        self.folds.show_text(str(holdout.folds))
        self.repeats.show_text(str(holdout.repeats))
        self.share.show_value(100 * holdout.share)
        self.seed.show_text(str(holdout.seed))
        self._form.setRowVisible(self.folds, by_folds)
        for field in (self.repeats, self.share):
            self._form.setRowVisible(field, not by_folds)

    def _set_folds(self, value: float) -> None:
        self._chosen(replace(self._now, folds=_whole(value, 2, MOST_SPLITS)))

    def _set_repeats(self, value: float) -> None:
        self._chosen(replace(self._now, repeats=_whole(value, 1, MOST_SPLITS)))

    def _set_share(self, value: float) -> None:
        lowest, highest = (round(100 * share) for share in SHARES)
        self._chosen(replace(self._now, share=_whole(value, lowest, highest) / 100))

    def _set_seed(self, value: float) -> None:
        self._chosen(replace(self._now, seed=_whole(value, 0, LAST_SEED)))
