"""The mapping between data and the pixels of a plot."""

from dataclasses import dataclass

from model.lines.line import Line, Where

LEVEL = Line(0.0, 0.0)


@dataclass(frozen=True)
class Frame:
    """Pixels count right and down from the top left corner of the plotted area."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float
    baseline: Line = LEVEL
    """Heights are measured from this line, which turns a scatterplot into a residual plot."""

    def across(self, x: Where) -> Where:
        return (x - self.left) * (self.width / (self.right - self.left))

    def down(self, y: Where) -> Where:
        return (self.top - y) * (self.height / (self.top - self.bottom))

    def pixels(self, x: Where, y: Where) -> tuple[Where, Where]:
        return self.across(x), self.down(y if self.baseline == LEVEL else y - self.baseline.at(x))

    def data(self, across: float, down: float) -> tuple[float, float]:
        x = self.left + across / self.width * (self.right - self.left)
        return x, self.top - down / self.height * (self.top - self.bottom) + self.baseline.at(x)

    def span(self, line: Line, margin: float = 0.0) -> tuple[float, float] | None:
        """The range of x over which the line is in view, at least `margin` pixels inside."""
        left, top = self.data(margin, margin)
        right, bottom = self.data(self.width - margin, self.height - margin)
        if line.slope == 0:
            return (left, right) if bottom <= line.height <= top else None
        low, high = sorted(line.pivot + (y - line.height) / line.slope for y in (bottom, top))
        low, high = max(low, left), min(high, right)
        return (low, high) if low <= high else None
