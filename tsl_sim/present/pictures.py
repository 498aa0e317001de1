"""Charts and files carried inside a web page."""

from base64 import b64encode
from dataclasses import dataclass

from tsl_sim.present.charts.style import alt_text, image
from tsl_sim.studies.result import ChartedResult


@dataclass(frozen=True)
class Picture:
    address: str
    alt: str


def picture_of(result: ChartedResult) -> Picture:
    figure = result.plot()
    return Picture(data_address(image(figure, "svg"), "image/svg+xml"), alt_text(figure))


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
