from django.http import HttpRequest, JsonResponse

from mindsoccer.live import pulse


def healthz(request: HttpRequest) -> JsonResponse:
    """A recent beat proves both that the sweeper runs and that the database takes writes."""
    ready = pulse.is_beating()
    return JsonResponse({"status": "ok" if ready else "unavailable"}, status=200 if ready else 503)
