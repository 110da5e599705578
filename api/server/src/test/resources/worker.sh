#!/bin/sh
# A worker that does what its card's title starts with. It leaves its traces in $TRACES.
set -eu
trace=$TRACES/$WORKBOARD_CARD_ID
cat >"$trace.prompt"
env >"$trace.env"
pwd -P >"$trace.pwd"
echo "$WORKBOARD_RUN_ID" >>"$trace.starts"

tool() {
  curl -sS -o /dev/null --fail-with-body -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \
    -d "{\"tool\":\"workboard_$1\",\"args\":{\"id\":\"$WORKBOARD_CARD_ID\",\"token\":\"$WORKBOARD_CLAIM_TOKEN\"${2:-}}}"
}

commit() {
  git -c user.name=Worker -c user.email=worker@example.com commit -q --allow-empty -m "$WORKBOARD_RUN_ID"
}

# A child that ignores SIGTERM, and a daemon that has left the tree.
hang() {
  (trap '' TERM && exec sleep 300) &
  child=$!
  (sleep 300 & echo "$$ $child $!" >"$trace.new")
  mv "$trace.new" "$trace.pids"
  wait
}

case $(head -n 1 "$trace.prompt") in
  *": complete"*) tool complete ',"summary":"Done by the script."' && sleep 0.3 && echo "wound down" ;;
  *": quit"*) ;;
  *": fail"*) echo "it broke" >&2 && exit 3 ;;
  *": hang"*) hang ;;
  *": release"*) tool release ',"status":"backlog"' && exit 3 ;;
  *": bounce"*) tool release ',"status":"ready"' ;;
  *": detach"*) git checkout -q --detach && commit && git checkout -q - ;;
  *": flood"*) yes "token $WORKBOARD_CLAIM_TOKEN key $WORKBOARD_TOKEN" | head -c 20000000 && printf '\nthe end\n' ;;
  *": edit"*) echo work >new-file ;;
  *": commit"*) commit ;;
esac
