"""Flask routes and the event stream. No rules are worked out here."""

from .app import create_app

__all__ = ["create_app"]
