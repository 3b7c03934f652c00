# shellcheck shell=bash
# All JavaScript passes ESLint's recommended rules.
source .ci/tools.sh
need_node_tools
git ls-files -z '*.js' '*.mjs' | xargs -0 eslint --config .ci/eslint.config.js --max-warnings 0
