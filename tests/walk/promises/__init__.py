"""What players are promised. Each class's `breaches` yields the promise that was broken, and the evidence."""

from tests.walk.promises.bounds import Bounds
from tests.walk.promises.buttons import Buttons
from tests.walk.promises.clock import Clock
from tests.walk.promises.privacy import Privacy
from tests.walk.promises.refusals import Refusals
from tests.walk.promises.telling import Telling

PROMISES = (Privacy, Refusals, Telling, Buttons, Clock, Bounds)
