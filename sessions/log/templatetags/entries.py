"""Placing an entry of the log in a template."""

from django import template

from sessions.log.entries import draw_entry

register = template.Library()
register.simple_tag(draw_entry, name="entry")
