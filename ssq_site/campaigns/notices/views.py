from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.campaigns.models import Webhook
from ssq_site.core.addresses import site_url
from ssq_site.core.http import posted

from .forms import WebhookForm
from .services import set_webhook


def webhook(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    hook = Webhook.objects.filter(campaign=member.campaign).first()
    form = WebhookForm(
        posted(request), initial={"url": hook.url, "topics": hook.topics} if hook else None
    )
    if form.is_valid():
        set_webhook(member.campaign, site=site_url(request), **form.cleaned_data)
        messages.success(
            request, "Saved." if form.cleaned_data["url"] else "Nothing will be posted."
        )
        return redirect("campaigns:webhook", campaign_id)
    return render(request, "campaigns/webhook.html", {"member": member, "form": form, "hook": hook})
