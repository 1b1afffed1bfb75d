"""The former name of `collection.web.site`."""

import sys

from collection.web import site
from collection.web.site import Site, ThisSite, at_computer

__all__ = ["Site", "ThisSite", "at_computer"]
sys.modules[__name__] = site
