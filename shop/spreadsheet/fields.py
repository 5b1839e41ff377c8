"""What each cell may hold, and which sort of row it belongs in."""

from characters.forms.attacks import AttackFields
from characters.rules import limits
from shop.forms.gear import WareForm
from ssq_site.core.fields import LineField, NumberField

from .cells import Column

C = Column
FIELDS = {
    **AttackFields.base_fields,
    **WareForm.base_fields,
    "amount": NumberField(-limits.DAMAGE, limits.DAMAGE),
    "turns": NumberField(0, limits.TURNS),
    "ticks": NumberField(0, limits.TICKS),
    "needs": NumberField(1, limits.POOL),
    "limit": NumberField(0, limits.TURNS),
    "text": LineField(max_length=limits.TEXT, required=False),
    "a_name": LineField(),
    "any_name": LineField(required=False),
}

TERMS = (C.COINS, C.TOKENS, C.BP, C.USES, C.STOCK, C.FACES, C.DESCRIPTION)
OF_AN_EFFECT = (
    *(C.AMOUNT, C.WHEN, C.WHOM, C.TURNS, C.ROLLS, C.ATTACK_NAME),
    *(C.COUNTED, C.TICKS, C.ONLY_IF, C.TEXT, C.CONDITION),
)
OF_A_DELIVERY = (
    *(C.AIM, C.METHOD, C.NEEDS, C.AGAINST, C.TAGS, C.WIND_UP, C.ANSWERS),
    *(C.ONCE_A_TURN, C.REST, C.LIMIT, C.LIMIT_PER, C.USABLE_IF),
)
OF_AN_ATTACK = (
    *(C.ACCURACY, C.MODIFIER, C.DAMAGE, C.BONUS, C.PER, C.SPEED, C.RATE, C.TRAITS, C.OTHER),
    *OF_A_DELIVERY,
)
OF_A_CONDITION = (C.ICON, C.ENDS_ON_HIT, C.ENDS_ON_TAG, C.ENDS_AT_TURN, C.ENDS_ON_TEST)
