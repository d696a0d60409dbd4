"""The steps of a table's history. Every board comes with a dozen or more, and a template for each is slow."""

from html import escape

from django import template
from django.utils import dateformat, timezone
from django.utils.safestring import SafeString

from games.perspective import Event, HistoryStep

register = template.Library()


@register.simple_tag
def step_items(
    steps: list[HistoryStep],
    me: int | None,
    timed: bool = False,
    link: str = "",
    query: str = "",
    current: int | None = None,
) -> SafeString:
    """The items of `table/steps.html`. With `link`, each leads there, with its number and `query`."""
    items = []
    for step in steps:
        mine = me is not None and step.seat == me
        marks = (' class="mine"' if mine else "") + (' aria-current="step"' if step.number == current else "")
        words = " ".join(map(_event, step.events))
        if link:
            words = f'<a href="{escape(link)}?step={step.number}{escape(query)}"> {words} </a>'
        time = _time(step) if timed else ""
        items.append(f'<li value="{step.number}"{marks}> {time} <p> {words} {_badge(step, mine)} </p> </li>')
    return SafeString("\n".join(items))


def _event(event: Event) -> str:
    text = escape(event.text)
    if event.private:
        text = f'<em title="Not everyone sees this">{text}</em>'
    return f'<span class="event">{text}</span>'


def _time(step: HistoryStep) -> str:
    at = timezone.localtime(step.at)
    return f'<time datetime="{at.isoformat()}">{dateformat.format(at, "j M, H:i")}</time>'


def _badge(step: HistoryStep, mine: bool) -> str:
    if step.by == "stand_in":
        return '<span class="badge warning">stand-in</span>'
    if step.by == "queue":
        return '<span class="badge">played as you asked</span>'
    return '<span class="badge">played for you</span>' if step.by == "site" and mine else ""
