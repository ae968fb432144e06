"""What the API tests run on. qagen writes this package; `Api` is the place to start."""

from .api import Api
from .request import Flaw
from .values import Json

__all__ = ["Api", "Flaw", "Json"]
