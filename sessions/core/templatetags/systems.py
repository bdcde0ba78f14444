"""Finding a system's own templates, words, styles and scripts."""

from functools import cache

from django import template
from django.contrib.staticfiles.finders import find
from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rules.systems import SYSTEMS

register = template.Library()


@register.filter
def of_system(name: str, system: str) -> str:
    return f"systems/{system}/{name}"


@register.filter
def if_any(name: str, system: str) -> list[str]:
    """For `include`: a template that a system may do without."""
    return [of_system(name, system), "systems/nothing.html"]


@cache
def has_template(system: str, name: str) -> bool:
    try:
        get_template(of_system(name, system))
    except template.TemplateDoesNotExist:
        return False
    return True


@register.simple_tag
def word(system: str, key: object) -> str:
    """A system's word for one of its own values, such as an outcome or an attribute."""
    return _word(of_system(f"words.html#{key}", system), get_language())


@cache
def _word(name: str, language: str) -> str:
    return SafeString(render_to_string(name).strip())


@register.simple_tag
@cache
def system_assets() -> str:
    tags = {
        "css/{}.css": '<link rel="stylesheet" href="{}">',
        "js/{}.js": '<script defer src="{}"></script>',
    }
    found = [(tag, name.format(key)) for name, tag in tags.items() for key in SYSTEMS]
    return SafeString("".join(format_html(tag, static(name)) for tag, name in found if find(name)))
