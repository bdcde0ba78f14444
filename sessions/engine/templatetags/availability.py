"""Buttons that take an action, or say why they cannot."""

import json
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sessions.engine.availability import Availability, SheetAvailability

register = template.Library()


@register.simple_tag
def offer(offered: Availability, **values: Any) -> str:
    """The attributes of a button that takes an action, or that says why it cannot."""
    attributes = format_html('type="button" hx-post="{}"', offered.url)
    if values:
        attributes += format_html(' hx-vals="{}"', json.dumps(values))
    return attributes + disabled_attrs(offered)


@register.filter
def only(offers: SheetAvailability, actions: str) -> dict[str, Availability]:
    """For a cached fragment, which then outlasts any change to the rest of the sheet."""
    return {name: offers[name] for name in actions.split()}


@register.simple_tag
def counts() -> SafeString:
    """For a button that adds or takes one. Any other drops a tap that follows too soon."""
    return SafeString('data-repeats hx-sync="this:queue all"')


@register.simple_tag
def disabled_attrs(offered: Availability) -> SafeString:
    # Not `disabled`, which would swallow the tap that asks why.
    attributes = ' aria-disabled="true" title="{}" data-rule="{}"'
    return format_html(attributes, offered.reason, offered.rule) if offered.reason else SafeString()


register.simple_tag(disabled_attrs, name="barred")  # The name that added systems know it by.
