#!/bin/sh
# The first program in a sandbox. It sets the sandbox's variables, connects its network to Workboard's proxy, and becomes the command.
set -e
# shellcheck disable=SC1091 # Workboard writes this file for each sandbox
. /run/workboard/variables

# The forwarder is started again if something kills it, as "pkill java" would. It exits by itself only when Workboard has gone, and the
# sandbox's processes then end too.
keep_forwarding() {
  trap '' PIPE
  set +e
  until /bin/sh /run/workboard/forwarder; do
    status=$?
    [ "$status" -gt 128 ] || return 1
  done
  kill -KILL 0
}

if [ -e /run/workboard/forwarder ]; then
  said=$({ keep_forwarding </dev/null 2>&1 & } | { read -r line && echo "$line"; }) || true
  if [ "$said" != ready ]; then
    echo "Workboard could not connect the sandbox's network: $said" >&2
    exit 125
  fi
fi
exec "$@"
