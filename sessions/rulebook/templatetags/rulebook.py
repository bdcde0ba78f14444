"""Links from play to the rules."""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as translate

from sessions.core.event_text import entry_template
from sessions.core.rule_links import rule_url
from sessions.core.shown import ShownEvent

register = template.Library()


# Users' text is escaped, and their Markdown has no classes, so only a template can have made this.
_VERDICT = re.compile(r'<strong class="verdict[^"]*">.*?</strong>', re.DOTALL)


@register.simple_tag(takes_context=True)
def rule_of(context: template.Context, event: ShownEvent) -> str:
    """The address of the rule behind an event. Needs `campaign`, `character` or `system`."""
    campaign = context.get("campaign")
    subject = campaign or context.get("character")
    system = subject.system if subject else context.get("system")
    return rule_url(system, event.action, campaign.id if campaign else None) if system else ""


@register.simple_tag(takes_context=True)
def rule_link(context: template.Context, event: ShownEvent) -> str:
    url = rule_of(context, event)
    return url and format_html('<a class="tap" href="{}">{}</a>', url, translate("See the rule"))


@register.simple_tag(takes_context=True)
def told(context: template.Context, event: ShownEvent) -> SafeString:
    """What happened. The outcome's own word leads to its rule."""
    assert context.template is not None
    with context.push(event=event, result=event.result):
        html = context.template.engine.get_template(entry_template(event)).render(context)
    if not (url := rule_of(context, event)):
        return html
    link = format_html('<a class="rule-link" href="{}" title="{}">', url, translate("See the rule"))
    return SafeString(_VERDICT.sub(lambda verdict: f"{link}{verdict[0]}</a>", html, count=1))
