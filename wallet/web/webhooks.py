"""A webhook is only a hint to go and read: nothing that it says is believed."""

from django.http import HttpRequest, JsonResponse, RawPostDataException
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from mindsoccer.api.envelope import failure_body
from mindsoccer.errors import Refused
from wallet.models import Funding
from wallet.payments import following, providers


@csrf_exempt
@require_POST
def receive(request: HttpRequest, provider: str) -> JsonResponse:
    gateway = providers.gateway()
    if gateway is None or gateway.slug != provider:
        return JsonResponse(failure_body(_("This provider is not set on this site.")), status=404)
    try:
        remote_id = gateway.read_webhook(request.headers, request.body)
    except Refused as refusal:
        return JsonResponse(failure_body(str(refusal)), status=400)
    except RawPostDataException:
        return JsonResponse(failure_body(_("The webhook's body is not an event in JSON.")), status=400)
    known = list(Funding.objects.filter(provider=provider, remote_id=remote_id).exclude(remote_id=""))
    answered = [following.read_now(funding) for funding in known]
    if not all(answered):
        return JsonResponse(failure_body(_("The payment could not be read. It will be read again.")), status=503)
    # An error for what is not ours would only make the provider send it again.
    return JsonResponse({"success": True, "data": {"known": bool(known)}})
