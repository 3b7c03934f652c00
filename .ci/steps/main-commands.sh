# shellcheck shell=bash
# The release binary runs the two commands that the README opens with.
"$TTTBENCH" match ai2 ai14 -n 5000 | grep '^total  *0 '
"$TTTBENCH" tree --stats | grep '^nodes  *549,946$'
