from django.db import connection, models, transaction
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView


class Tally(models.Model):  # noqa: DJ008
    count = models.IntegerField(default=0)

    class Meta:
        app_label = "bare"


class Entry(models.Model):  # noqa: DJ008
    body = models.JSONField()

    class Meta:
        app_label = "bare"


class Write(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request):
        with transaction.atomic():
            updated = Tally.objects.filter(id=1).update(count=models.F("count") + 1)
            entry = Entry.objects.create(body=request.data)
        assert updated == 1
        return Response({"id": entry.id}, 201)


def create_tables():
    with connection.schema_editor() as editor:
        editor.create_model(Tally)
        editor.create_model(Entry)
    Tally.objects.create(id=1)


urlpatterns = [path("bare/", Write.as_view())]
