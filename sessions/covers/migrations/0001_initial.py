import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0009_read_positions_and_groups"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cover",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.campaign",
                    ),
                ),
                ("pitch", models.TextField(default="")),
                ("picture", models.CharField(default="", max_length=20)),
                ("image", models.BinaryField(default=b"")),
            ],
        ),
    ]
