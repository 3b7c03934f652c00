# shellcheck shell=bash
# The pages work in a real browser.
source .ci/tools.sh
need_browser
node --test --test-concurrency=1 tests/browser/*.test.mjs
