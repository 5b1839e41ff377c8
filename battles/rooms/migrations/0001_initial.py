import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ssq_site.core.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("battles", "0010_company_and_whispers"),
        ("campaigns", "0005_house_edition"),
        ("characters", "0009_form_portrait"),
        ("missions", "0002_loot"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CastMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("colour", models.CharField(max_length=20)),
                ("known", models.TextField(blank=True)),
                ("secret_notes", models.TextField(blank=True)),
                ("is_met", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("key", models.UUIDField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cast",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.portrait",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("webp", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("company", models.PositiveIntegerField(default=0)),
                ("state_version", models.PositiveIntegerField(default=0)),
                ("played_at", models.DateTimeField(null=True)),
                (
                    "spectator_token",
                    models.CharField(
                        default=ssq_site.core.tokens.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "mission",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="room",
                        to="missions.mission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("say", "Say"),
                            ("emote", "Emote"),
                            ("ooc", "Out Of Character"),
                            ("narration", "Narration"),
                            ("scene", "Scene"),
                            ("picture", "Picture"),
                            ("cast", "Cast"),
                            ("test", "Test"),
                            ("gift", "Gift"),
                            ("health", "Health"),
                            ("note", "Note"),
                            ("battle", "Battle"),
                            ("result", "Result"),
                        ],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("colour", models.CharField(default="slate", max_length=20)),
                ("text", models.TextField(blank=True)),
                ("why", models.TextField(blank=True)),
                ("rolls_data", models.JSONField(null=True)),
                ("url", models.CharField(blank=True, max_length=200)),
                ("is_private", models.BooleanField(default=False)),
                ("told_to", models.TextField(blank=True)),
                (
                    "editor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("is_deleted", models.BooleanField(default=False)),
                ("key", models.UUIDField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="posts",
                        to="battles.battle",
                    ),
                ),
                (
                    "cast_member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rooms.castmember",
                    ),
                ),
                (
                    "handout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="posts",
                        to="rooms.handout",
                    ),
                ),
                ("hearers", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "mentioned",
                    models.ManyToManyField(related_name="mentions", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "quester",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.quester",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="HealthChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("damage", models.IntegerField(default=0)),
                ("lives", models.IntegerField(default=0)),
                (
                    "battle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="health_changes",
                        to="battles.battle",
                    ),
                ),
                (
                    "quester",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.quester",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="health_changes",
                        to="rooms.post",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="health_changes",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(default=0)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="campaigns.member",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookmarks",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Style",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dice", models.PositiveSmallIntegerField()),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="styles",
                        to="rooms.post",
                    ),
                ),
                (
                    "quester",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.quester",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="styles",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="castmember",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="cast_once"),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(
                condition=models.Q(("mission", None)), fields=("campaign",), name="one_stadium"
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["room", "version"], name="posts_changed"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["room", "kind", "number"], name="posts_of_a_kind"),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(
                fields=("room", "number"), name="post_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("room", "key"), name="post_sent_once"),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("room", "member"), name="bookmark_once"),
        ),
        migrations.AddConstraint(
            model_name="style",
            constraint=models.UniqueConstraint(fields=("room", "quester"), name="style_once"),
        ),
    ]
