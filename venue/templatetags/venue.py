from django import template
from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from venue.markdown import as_html

register = template.Library()
register.filter("markdown", as_html)


@register.simple_tag
def site_name() -> str:
    """A tag, since mail and error pages are drawn with no request and so no context."""
    return str(settings.SITE_NAME)


@register.simple_block_tag
def capture(content: str) -> SafeString:
    """With `as`, it lets a block be shown twice."""
    return mark_safe(content)
