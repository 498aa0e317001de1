"""Charts and files carried inside a web page."""

from base64 import b64encode
from dataclasses import dataclass

from matplotlib.figure import Figure

from tsl_sim.present.charts.style import alt_text, image


@dataclass(frozen=True)
class Picture:
    address: str
    alt: str


def picture_of(figure: Figure) -> Picture:
    return Picture(data_address(image(figure, "svg"), "image/svg+xml"), alt_text(figure))


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
