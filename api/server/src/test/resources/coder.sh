#!/bin/sh
# A worker on a repository. It runs the script in $TRACES that is named after its card's title and its role, and then exits.
prompt=$(cat)
title=$(printf '%s\n' "$prompt" | sed -n '1s/^[^:]*: //p' | tr -cd 'A-Za-z0-9')
printf '%s\n' "$prompt" >"$TRACES/$title.$WORKBOARD_ROLE.prompt"
echo run >>"$TRACES/$title.$WORKBOARD_ROLE.runs"
run=$(wc -l <"$TRACES/$title.$WORKBOARD_ROLE.runs")
export run

# The scripts call this.
# shellcheck disable=SC2317
tool() {
  curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \
    -d "{\"tool\": \"workboard_$1\", \"args\": {\"id\": \"$WORKBOARD_CARD_ID\", \"token\": \"$WORKBOARD_CLAIM_TOKEN\", $2}}"
}

# shellcheck source=/dev/null
. "$TRACES/$title.$WORKBOARD_ROLE"
