"""What the page may send. It may be passing on a stranger's link or file, so reading is strict."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter

from tsl_sim import limits
from tsl_sim.files.documents import Place


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Text(_Strict):
    """One piece of her work, as she would save it."""

    name: str
    text: str
    is_english: bool = False


class Upload(_Strict):
    name: str
    content: Base64Bytes


Uploads = Annotated[list[Upload], Field(min_length=1, max_length=limits.PARTY)]


class FormEdit(_Strict):
    """The place is in the outline. A patch holds a `Patch`'s edits, as an answer offered them."""

    verb: Literal["set", "add", "remove", "patch"]
    place: Place = ()
    value: Any = None


class Settle(_Strict):
    """Make these edits, if any, and read the text."""

    do: Literal["settle"]
    kind: Literal["scene", "move", "hack"]
    file: Text
    edits: list[FormEdit] = []


class Ask(_Strict):
    """One of the registry's requests, to be shown or else written as a report."""

    do: Literal["ask", "report"]
    study: Literal["balance", "calibrate", "campaign", "compare", "hack", "odds", "prep", "replay", "simulate"]
    files: Annotated[list[Text], Field(max_length=2)] = []
    rolls: Annotated[list[str], Field(max_length=limits.ROLLS_ON_A_PAGE)] = []
    flags: dict[str, Any] = {}


class Glance(_Strict):
    """What is known exactly of her moves or her game, long before it has been played."""

    do: Literal["glance"]
    kind: Literal["move", "hack"]
    file: Text


class AsYaml(_Strict):
    do: Literal["yaml"]
    file: Text


class Alone(_Strict):
    """One scene of several as a file of its own."""

    do: Literal["alone"]
    file: Text
    scene: Annotated[int, Field(ge=0)]


class Open(_Strict):
    do: Literal["open"]
    upload: Upload


class Bring(_Strict):
    """A party from rosters, or habits from logs, into a scene."""

    do: Literal["party", "logs"]
    file: Text
    uploads: Uploads


Message = Settle | Ask | Glance | AsYaml | Alone | Open | Bring

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])
