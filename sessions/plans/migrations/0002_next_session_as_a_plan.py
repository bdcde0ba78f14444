from typing import Any

from django.db import migrations


def make_plans(apps: Any, schema_editor: Any) -> None:
    plans = apps.get_model("plans", "Plan").objects
    for campaign in apps.get_model("play", "Campaign").objects.exclude(planned=None):
        terms = {"at": campaign.planned, "title": campaign.planned_title}
        plans.create(campaign=campaign, standing=True, **terms)


class Migration(migrations.Migration):
    dependencies = [("plans", "0001_initial")]

    operations = [migrations.RunPython(make_plans, migrations.RunPython.noop)]
