from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_what_was_erased"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="saved_rolls",
            field=models.JSONField(default=list),
        ),
    ]
