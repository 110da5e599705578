#!/usr/bin/env bash
# Runs a real Gitea on loopback, offline, until standard input ends. It installs conda-forge's build at first use.
# usage: gitea.sh install | gitea.sh run FOLDER PORT
# `run` prints one line, with the tokens of the accounts admin, bot, reviewer and outsider.
set -euo pipefail
# Another user runs it, so it must not be under a home folder.
programs=/tmp/workboard-gitea
[[ -x $programs/bin/gitea ]] || micromamba create -q -y -p "$programs" -c conda-forge gitea=1.25.5 >&2
[[ $1 == run ]] || exit 0

folder=$2 url=http://127.0.0.1:$3
cd "$folder"
cat >app.ini <<INI
RUN_MODE=prod
WORK_PATH=$folder
[server]
HTTP_ADDR=127.0.0.1
HTTP_PORT=$3
ROOT_URL=$url/
OFFLINE_MODE=true
DISABLE_SSH=true
[database]
DB_TYPE=sqlite3
PATH=$folder/gitea.db
SQLITE_JOURNAL_MODE=WAL
[security]
INSTALL_LOCK=true
PASSWORD_HASH_ALGO=pbkdf2_v1
[picture]
DISABLE_GRAVATAR=true
[cron.update_checker]
ENABLED=false
[actions]
ENABLED=false
[oauth2]
JWT_SIGNING_ALGORITHM=ES256
[log]
LEVEL=Warn
INI

as=()
if [[ $(id -u) == 0 ]]; then # Gitea refuses to run as root.
  chown -R nobody .
  as=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
gitea=("${as[@]}" env -i HOME="$folder" USER="$(stat -c %U .)" PATH="$programs/bin:/usr/bin:/bin" gitea -c "$folder/app.ini")
"${gitea[@]}" migrate >migrate.log 2>&1
account() {
  "${gitea[@]}" admin user create --username "$1" --password only-on-loopback-1 --email "$1@example.invalid" \
    --must-change-password=false --access-token --access-token-scopes all "${@:2}" | grep -oE '[0-9a-f]{40}'
}
tokens="$(account admin --admin) $(account bot) $(account reviewer) $(account outsider)"

"${gitea[@]}" web >web.log 2>&1 </dev/null &
server=$!
trap 'kill $server; wait $server; rm -rf "$folder"' EXIT
until curl -sf --noproxy '*' "$url/api/healthz" >/dev/null; do
  kill -0 $server
  sleep 0.2
done
echo "$tokens"
cat >/dev/null
