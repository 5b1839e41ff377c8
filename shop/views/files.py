from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from shop.forms.catalogue import UploadForm
from shop.services import exporting, importing
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.http import download, posted, refusal_as_message


@never_cache
def export(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    csv_files = exporting.export(campaign)
    if len(csv_files) == 1:
        return download(csv_files[0], f"{campaign} catalogue.csv", "text/csv; charset=utf-8")
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for number, content in enumerate(csv_files, start=1):
            archive.writestr(f"catalogue {number} of {len(csv_files)}.csv", content)
    return download(buffer.getvalue(), f"{campaign} catalogue.zip", "application/zip")


def upload(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        kept = importing.keep(member.campaign, *form.cleaned_data["file"])
        return redirect("shop:preview", campaign_id, kept.pk)
    return render(request, "shop/catalogue/upload.html", {"member": member, "form": form})


def preview(request: SignedInRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    kept = get_object_or_404(member.campaign.shop.uploads, pk=upload_id)
    every_cell = "every_cell" in request.GET
    if request.method == "POST":
        with refusal_as_message(request):
            version = request.POST.get("version", "")
            news = importing.carry_out(kept, version=version, every_cell=every_cell)
            messages.success(request, f"{kept} is imported.")
            for line in news:
                messages.warning(request, line)
            return redirect("shop:catalogue", campaign_id)
    context = {
        "member": member,
        "upload": kept,
        "preview": importing.preview(member.campaign, kept.text, every_cell=every_cell),
        "every_cell": every_cell,
        "form": UploadForm(),
    }
    return render(request, "shop/catalogue/preview.html", context)
