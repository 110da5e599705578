#!/bin/sh
# A worker on a runner. It signs a file with its run, waits while the file for its phase is in $CONTROL, and completes its card.
# It must outlive a runner that is killed, whose end closes its output.
trap "" PIPE
phase=$(sed -n '1s/.*: \([a-z]*\) .*/\1/p')
echo "$WORKBOARD_RUN_ID" >"$WORKBOARD_CARD_ID"
line=0
while [ -e "$CONTROL/$phase" ]; do
  line=$((line + 1))
  echo "$line"
  sleep 0.2
done
status=000
while [ "$status" = 000 ] && sleep 0.2; do
  status=$(curl -s -o /dev/null -m 3 -w '%{http_code}' --noproxy '*' --cacert "$SSL_CERT_FILE" -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \
    -d "{\"tool\": \"workboard_complete\", \"args\": {\"id\": \"$WORKBOARD_CARD_ID\", \"token\": \"$WORKBOARD_CLAIM_TOKEN\"}}")
done
echo "$status" >"$CONTROL/answered-$WORKBOARD_RUN_ID"
