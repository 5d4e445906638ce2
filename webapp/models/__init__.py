"""The database's tables. Importing this package registers them all with `Base.metadata`."""

from webapp.models.attempt import Attempt, Item
from webapp.models.base import Base
from webapp.models.run import ACTIVE, Run, Status
from webapp.models.site_value import SiteValue
from webapp.models.user import Guess, Role, SignIn, User

__all__ = [
    "ACTIVE",
    "Attempt",
    "Base",
    "Guess",
    "Item",
    "Role",
    "Run",
    "SignIn",
    "SiteValue",
    "Status",
    "User",
]
