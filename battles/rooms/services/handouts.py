"""Keeping a scene's picture for as long as something shows it."""

from django.db.models import Sum
from django.db.models.functions import Length

from battles.rooms import limits
from battles.rooms.models import Handout
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign


def add(campaign: Campaign, webp: bytes) -> Handout:
    if len(webp) > limits.PICTURE_BYTES:
        raise Refusal("That picture has too much fine detail to store. Use a smaller one.")
    stored = campaign.handouts.aggregate(size=Sum(Length("webp"), default=0))["size"]
    if stored + len(webp) > limits.PICTURES_BYTES:
        raise Refusal(
            f"A campaign holds {limits.PICTURES_BYTES // 2**20} MB of pictures, and this one is "
            "full. Delete an old picture from its scene and from its room."
        )
    return campaign.handouts.create(webp=webp)


def delete_if_unused(*handout_ids: int | None) -> None:
    if ids := list(filter(None, handout_ids)):
        Handout.objects.filter(pk__in=ids, posts=None, parts=None, backdrop=None).only(
            "pk"
        ).delete()
