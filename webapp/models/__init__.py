"""The database's tables. Importing this package registers them all with `Base.metadata`."""

from webapp.models.attempt import Attempt, Item
from webapp.models.base import Base

__all__ = ["Attempt", "Base", "Item"]
