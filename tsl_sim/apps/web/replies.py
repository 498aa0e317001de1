"""The page's one way in: a message as JSON, and a reply as JSON. Nothing is kept between the two but caches."""

import json
import traceback
from collections.abc import Callable
from time import monotonic

from pydantic import ValidationError

from tsl_sim import limits
from tsl_sim.apps.web import answers, hacks, homebrew, settling, uploads
from tsl_sim.apps.web.messages import MESSAGE, Alone, Ask, AsYaml, Bring, Glance, Message, Open, Settle
from tsl_sim.apps.web.shown import mistakes_in
from tsl_sim.engines.watching import watched
from tsl_sim.errors import InputError
from tsl_sim.present.page import Record
from tsl_sim.scenario.includes import sealed
from tsl_sim.studies.request import Work

_ONE_FILE = "this page reads none by itself; paste what it holds into this one"
_PULSE = 0.1  # seconds


class OvertakenError(BaseException):
    """Nobody waits for this reply any more. Nothing on the way out may take it for a fault."""


def reply_to(message: str, tell: Callable[[float], None]) -> str:
    """`tell` hears what share is done, several times a second. It may raise `OvertakenError`."""
    pulse = _Pulse(tell)
    try:
        with sealed(_ONE_FILE), watched(pulse.beat):
            return json.dumps({"reply": _reply(_read(message), Work(progress=pulse.note))}, allow_nan=False)
    except InputError as error:
        return json.dumps({"mistakes": mistakes_in(error)})
    except Exception as error:  # the page must hear of it, and keep her work
        traceback.print_exc()
        return json.dumps({"mistakes": [{"message": f"This is a fault in tsl-sim, not in your work: {error!r}"}]})


def _read(message: str) -> Message:
    if len(message) > limits.MESSAGE_BYTES:
        raise InputError(f"that is over the limit of {limits.MESSAGE_BYTES:,} bytes")
    try:
        return MESSAGE.validate_json(message)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['msg']} (in {' > '.join(map(str, first['loc'])) or 'the message'})") from None


def _reply(message: Message, work: Work) -> Record:
    match message:
        case Settle():
            return settling.settled(message)
        case Ask(do="ask"):
            return answers.shown_for(message, work)
        case Ask():
            return {"html": answers.report_for(message, work)}
        case Glance():
            return (hacks.glance if message.kind == "hack" else homebrew.glance)(message.file)
        case AsYaml():
            return {"text": homebrew.as_yaml(message.file)}
        case Alone():
            return settling.scene_alone(message.file, message.scene)
        case Open():
            return uploads.opened(message.upload)
        case Bring(do="party"):
            return uploads.with_party(message.file, message.uploads)
        case Bring():
            return uploads.with_habits(message.file, message.uploads)


class _Pulse:
    def __init__(self, tell: Callable[[float], None]) -> None:
        self._tell, self._share, self._last = tell, 0.0, monotonic()

    def note(self, done: int, total: int) -> None:
        self._share = done / max(total, 1)
        self.beat()

    def beat(self) -> None:
        if monotonic() - self._last >= _PULSE:
            self._tell(self._share)
            self._last = monotonic()
