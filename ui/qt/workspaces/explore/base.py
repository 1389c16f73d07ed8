"""What the views of Explore share."""

from dataclasses import replace
from typing import Any

from model.analysis import Hidden
from model.choices.explore import ExploreChoices
from model.table import Column
from ui.qt.view import View


class ExploreView(View):
    takes_none = True

    @staticmethod
    def takes(column: Column) -> bool:
        return True

    @property
    def choices(self) -> ExploreChoices:
        return self.analysis.explore

    @property
    def may_reveal(self) -> bool:
        return Hidden.BEST_FIT not in self.document.hidden

    def choose(self, label: str, **changes: Any) -> None:
        self.document.edit(label, replace(self.analysis, explore=replace(self.choices, **changes)))

    def drag(self, **changes: Any) -> None:
        self.preview(replace(self.analysis, explore=replace(self.choices, **changes)))
