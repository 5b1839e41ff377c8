from django.db import models

from battles.log.models import Battle
from characters.models import Quester
from characters.rules.health import Mode
from characters.rules.wounds import Health, Treatment

from .posts import Post
from .rooms import Room


class HealthChange(models.Model):
    """What a post or a battle did to a Quester. `health_log` replays these rows."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="health_changes")
    quester = models.ForeignKey(Quester, models.CASCADE, related_name="+")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="health_changes")
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="health_changes")
    # A post stores its treatment, whose effect depends on the rows before it.
    treatment = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.value) for each in Treatment]
    )
    amount = models.PositiveIntegerField(default=0)
    # A battle stores its net effect, which is 0 while it is running.
    damage = models.IntegerField(default=0)
    lives = models.IntegerField(default=0)
    is_running = models.BooleanField(default=False)
    max_hp = models.PositiveIntegerField(default=0)  # the damage that costs a life; 0 for Health %

    def __str__(self) -> str:
        return f"Health change {self.pk}"

    def apply_to(self, health: Health) -> Health:
        match self.treatment:
            case Treatment.HURT:
                mode = Mode.HP if self.max_hp else Mode.PERCENT
                return health.hurt(self.amount, mode, self.max_hp)
            case Treatment.HEAL:
                return health.healed(self.amount)
            case Treatment.REST:
                return health.rested()
            case Treatment.REVIVE:
                return health.revived()
        return health.add_difference(self.damage, self.lives, self.max_hp)


class Style(models.Model):
    """Dice that wait for a Quester's next roll in the room."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="styles")
    room = models.ForeignKey(Room, models.CASCADE, related_name="styles")
    quester = models.ForeignKey(Quester, models.CASCADE, related_name="+")
    dice = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "quester"], name="style_once")]

    def __str__(self) -> str:
        return f"+{self.dice} Style"
