"""The page that retires a bot account.

It is here because retiring affects tables. The other pages for bot accounts are in `accounts`.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.views.bots import own_bot
from games.services.people import deactivation


@login_required
def retire(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = own_bot(request, bot_id)
    if request.method != "POST":
        return render(request, "accounts/retire_bot.html", {"bot": bot})
    deactivation.retire(bot)
    messages.success(request, f"{bot.username} is retired.")
    return redirect("accounts:bots")
