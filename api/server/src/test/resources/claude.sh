#!/bin/sh
# Prints what Claude Code prints, and does what the word in brackets in the card's title says. Each run costs one cent.
prompt=$(cat)
trace="$TRACES/$WORKBOARD_CARD_ID"
echo "$*" >>"$trace.arguments"
printf '%s\n' "$prompt" >"$trace.prompt"
date +%s >>"$TRACES/starts"

tool() {
  curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \
    -d "{\"tool\": \"workboard_$1\", \"args\": {\"id\": \"$WORKBOARD_CARD_ID\", \"token\": \"$WORKBOARD_CLAIM_TOKEN\", $2}}" >/dev/null
}
fail() {
  echo "{\"type\":\"result\",\"subtype\":\"success\",\"is_error\":true,\"api_error_status\":$1,\"result\":\"$2\",\"total_cost_usd\":0}"
  exit 1
}

runs=1
session=$$
if echo "$*" | grep -q -e --resume; then
  [ -e "$TRACES/forgotten" ] && echo "No conversation found" >&2 && exit 1
  [ -e "$trace.paid" ] && runs=2
  session=$(cat "$trace.session")
fi
echo "$session" >"$trace.session"
[ -e "$TRACES/no-tools" ] && tools=failed || tools=connected
echo "{\"type\":\"system\",\"subtype\":\"init\",\"session_id\":\"$session\",\"model\":\"small\",\"mcp_servers\":[{\"name\":\"workboard\",\"status\":\"$tools\"}]}"
[ -e "$TRACES/busy" ] && fail 429 "Too many requests."
[ -e "$TRACES/signed-out" ] && fail 401 "Not logged in."
echo "{\"type\":\"assistant\",\"message\":{\"id\":\"1\",\"content\":[{\"type\":\"tool_use\",\"name\":\"Bash\",\"input\":{\"command\":\"echo $WORKBOARD_TOKEN $WORKBOARD_CLAIM_TOKEN\"}}]}}"

cost=0.0$runs
case "$(printf '%s\n' "$prompt" | head -n 1)" in
  *'[ask]'*)
    case "$prompt" in
      *answered:*) tool complete '"summary": "Done."' ;;
      *) tool ask '"question": "Which port?", "options": ["80", "443"]' ;;
    esac
    ;;
  *'[idle]'*) ;;
  *'[release]'*) tool release '"status": "review"' ;;
  *'[fail]'*) fail 400 "The request was too long." ;;
  *'[broken]'*) echo '{"type": "resu' && exit 0 ;;
  *'[endless]'*) yes ;;
  *'[talk]'*) while sleep 0.2; do echo '{"type":"tool_progress"}'; done ;;
  *'[long]'*) head -c 100000000 /dev/zero | tr '\0' x && echo && tool complete '"summary": "Done."' ;;
  *'[absurd]'*) cost=-5 && tool complete '"summary": "Done."' ;;
  *) tool complete '"summary": "Done."' ;;
esac
touch "$trace.paid"
echo "{\"type\":\"result\",\"subtype\":\"success\",\"total_cost_usd\":$cost,\"modelUsage\":{\"small\":{\"inputTokens\":${runs}000,\"outputTokens\":${runs}00}}}"
