"""The links that place a page: its categories and templates, and its target if it is a redirect."""

import re

from graphmodel.history.site import CATEGORY, TEMPLATE, Site

_INERT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(nowiki|pre|includeonly|syntaxhighlight|source)\b[^<>]*(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|{}<>:\n]{1,64}):([^\[\]|{}<>\n]{1,255})(?:\||\]\])")
_TEMPLATE = re.compile(r"(?<!\{)\{\{([^\[\]|{}<>#]{1,255})(?:\||\}\})")
# The keyword is local, so only a source's own word makes a page with another keyword a redirect.
_REDIRECT = re.compile(r"\s*[#＃]?([^\[\]\n]{1,40})\s*\[\[:?([^\[\]|#\n]{1,300})")


def categories_in(text: str, site: Site) -> list[str]:
    names = set()
    for prefix, rest in _PREFIXED_LINK.findall(_INERT.sub("", text)):
        if site.is_prefix_of(CATEGORY, prefix):
            names.add(site.split_title(f"{prefix}:{rest.partition('#')[0]}")[1])
    return sorted(names - {""})


def templates_in(text: str, site: Site) -> set[str]:
    """Their names, without the prefix."""
    used = ((name, *site.split_title(name)) for name in _TEMPLATE.findall(_INERT.sub("", text)))
    return {rest if space == TEMPLATE else site.normal_title(name) for name, space, rest in used}


def redirect_target(text: str, site: Site, *, declared: bool) -> str | None:
    """Where a text leads. `declared` says that the source calls the page a redirect."""
    match = _REDIRECT.match(text)
    if match and (declared or text.lstrip()[:9].casefold() == "#redirect"):
        return site.normal_title(match[2])
    return "" if declared else None
