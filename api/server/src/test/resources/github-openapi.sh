#!/usr/bin/env bash
# Prints the path of GitHub's own description of its REST API, and fetches that at first use.
set -euo pipefail
version=24.0.0
folder=${XDG_CACHE_HOME:-$HOME/.cache}/workboard-github-openapi/$version
if [[ ! -s $folder/api.json ]]; then
  mkdir -p "$folder"
  cd "$folder"
  archive=$(npm pack --silent "@octokit/openapi@$version")
  tar -xzOf "$archive" package/generated/api.github.com.json >partial.json
  mv partial.json api.json
  rm "$archive"
fi
echo "$folder/api.json"
