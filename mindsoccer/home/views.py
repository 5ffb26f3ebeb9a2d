from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import Context
from django.views.decorators.http import require_safe

from mindsoccer.home import to_do


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    found = to_do.gather(Context({"request": request, "user": user})) if user.is_authenticated else []
    return render(request, "home.html", {"to_do": found})


@require_safe
def menu(request: HttpRequest) -> HttpResponse:
    return render(request, "home/menu.html")
