"""The same points and lines on centred or standardised axes."""

from dataclasses import dataclass

from model.choices.line import Scale
from model.errors import PlumblineError
from model.lines.line import Line
from model.lines.study import Study
from model.plotting.cloud import Cloud, cloud_of


@dataclass(frozen=True, eq=False)
class Rescaled:
    origin: tuple[float, float]
    """In the data's own units."""
    x_unit: float
    y_unit: float
    cloud: Cloud

    def shown(self, raw: Line) -> Line:
        height = (raw.at(self.origin[0]) - self.origin[1]) / self.y_unit
        return Line(height, raw.slope * self.x_unit / self.y_unit)

    def raw(self, shown: Line) -> Line:
        return Line(
            self.origin[1] + shown.height * self.y_unit,
            shown.slope * self.y_unit / self.x_unit,
            self.origin[0] + shown.pivot * self.x_unit,
        )


def rescale(study: Study, scale: Scale) -> Rescaled:
    bowl, cloud = study.bowl, study.cloud
    if scale is Scale.RAW:
        return Rescaled((0.0, 0.0), 1.0, 1.0, cloud)
    x_unit, y_unit = (bowl.x_sd, bowl.y_sd) if scale is Scale.STANDARDISED else (1.0, 1.0)
    if scale is Scale.STANDARDISED and cloud.y_range[0] == cloud.y_range[1]:
        raise PlumblineError(f"“{study.y.name}” never varies, so it can't be standardised.")
    x, y = bowl.best.pivot, bowl.best.height
    moved = cloud_of((cloud.x - x) / x_unit, (cloud.y - y) / y_unit, cloud.positions)
    return Rescaled((x, y), x_unit, y_unit, moved)
