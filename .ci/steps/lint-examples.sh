# shellcheck shell=bash
# The JavaScript bot passes ESLint's recommended rules.
source .ci/tools.sh
npm install --silent --no-audit --no-fund --prefix "$TOOLS/eslint" eslint@9.39.1 @eslint/js@9.39.1
export NODE_PATH="$TOOLS/eslint/node_modules"
"$NODE_PATH/.bin/eslint" --config .ci/eslint.config.js --max-warnings 0 examples
