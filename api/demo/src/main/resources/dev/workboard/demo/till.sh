#!/bin/sh
# The demo's repository has this one check.
if [ -e total.sh ] && [ "$(sh total.sh 2 3 4)" != 9 ]; then
  echo "The total of 2, 3 and 4 should be 9, and is $(sh total.sh 2 3 4)."
  exit 1
fi
echo "All is well."
