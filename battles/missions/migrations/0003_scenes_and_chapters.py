import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0010_company_and_whispers"),
        ("characters", "0009_form_portrait"),
        ("missions", "0002_loot"),
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("picture", "Picture"),
                            ("words", "Words to read out"),
                            ("notes", "Secret notes"),
                            ("cast", "Someone from the cast"),
                            ("test", "Test"),
                            ("trap", "Trap"),
                            ("battle", "Battle"),
                            ("loot", "Loot"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("terms_data", models.JSONField(null=True)),
                ("damage", models.PositiveSmallIntegerField(default=0)),
                ("coins", models.PositiveIntegerField(default=0)),
                ("exp_halves", models.PositiveIntegerField(default=0)),
                ("pieces", models.PositiveSmallIntegerField(default=1)),
                ("version", models.PositiveIntegerField(default=1)),
                ("key", models.UUIDField()),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=80)),
                ("key", models.UUIDField()),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="roll_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="calledtest",
            name="manner",
            field=models.CharField(
                choices=[
                    ("open", "Open target"),
                    ("hidden", "Hidden target"),
                    ("secret", "Secret result"),
                    ("contest", "Contest"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="calledtest",
            name="post",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="test",
                to="rooms.post",
            ),
        ),
        migrations.AddField(
            model_name="calledtest",
            name="rival",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="calledtest",
            name="rival_roll_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="mission",
            name="keeps_health",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="recap",
            name="chapter",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="recap",
            name="public_token",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="part",
            name="battle",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="battles.battle",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="cast_member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="rooms.castmember",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="gear",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.gear",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="handout",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="parts",
                to="rooms.handout",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="posts",
            field=models.ManyToManyField(related_name="+", to="rooms.post"),
        ),
        migrations.AddField(
            model_name="scene",
            name="heading",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rooms.post",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="mission",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenes",
                to="missions.mission",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parts",
                to="missions.scene",
            ),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("mission", "key"), name="scene_once"),
        ),
        migrations.AddConstraint(
            model_name="part",
            constraint=models.UniqueConstraint(fields=("scene", "key"), name="part_once"),
        ),
    ]
