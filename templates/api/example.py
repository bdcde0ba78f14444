import json
import os
from urllib.request import Request, urlopen

API = "{{ api }}"
HEADERS = {"Authorization": f"Bearer {os.environ['SHIRMA_TOKEN']}"}


def post(route, **body):
    with urlopen(Request(f"{API}/{route}", json.dumps(body).encode(), HEADERS)) as answer:
        return json.load(answer)


campaign = post("campaigns/", name="Night Ward", system="ghouls")["id"]
moth = post("characters/", system="ghouls", name="Moth", campaign=campaign, sheet={})["id"]

with urlopen(Request(f"{API}/campaigns/{campaign}/stream/", headers=HEADERS)) as stream:
    post(f"characters/{moth}/actions/ghouls.check/", attribute="grace")
    for line in stream:
        if line.startswith(b"data:"):
            print(json.loads(line[5:])["result"]["outcome"])
            break
