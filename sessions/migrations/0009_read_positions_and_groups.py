from django.apps.registry import Apps
from django.db import migrations, models


def read_so_far(apps: Apps, schema_editor: object) -> None:
    """Or everyone would find the whole of an old log unread."""
    journal = apps.get_model("play", "Journal").objects.filter(id=models.OuterRef("campaign_id"))
    apps.get_model("play", "Member").objects.update(
        read=models.Subquery(journal.values("last_seq"))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0008_invites_and_removals"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="read",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="described",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="group",
            field=models.CharField(default="", max_length=20),
        ),
        migrations.RunPython(read_so_far, migrations.RunPython.noop),
    ]
