"""A chart carried inside a web page."""

from base64 import b64encode
from dataclasses import dataclass

from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.charts.svg import to_svg


@dataclass(frozen=True)
class Picture:
    address: str
    alt: str


def picture_of(chart: Chart) -> Picture:
    return Picture(f"data:image/svg+xml;base64,{b64encode(to_svg(chart).encode()).decode()}", chart.alt_text)
