API={{ api }}
shirma() { curl -sS --fail-with-body -H "Authorization: Bearer $SHIRMA_TOKEN" "$API/$1" -d "$2"; }

CHARACTER=$(shirma characters/ '{"system": "ghouls", "name": "Moth", "sheet": {}}' | jq -r .id)
CHECK='{"attribute": "grace"}'
shirma "characters/$CHARACTER/odds/ghouls.check/" "$CHECK" | jq -c .exact
shirma "characters/$CHARACTER/actions/ghouls.check/" "$CHECK" | jq -r .event.result.outcome
