# shellcheck shell=bash
# An install from a git URL, and one from the crate's package, work away from the checkout.
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A copy of the release build spares compiling the dependencies again.
export CARGO_TARGET_DIR="$work/target"
mkdir "$CARGO_TARGET_DIR"
cp -a "$(dirname "$TTTBENCH")" "$CARGO_TARGET_DIR"

cargo package --locked --quiet --no-verify --allow-dirty
cd "$work" || exit
tar -xzf target/package/tttbench-*.crate
cargo install --locked --quiet --root packaged --path tttbench-*/
cargo install --locked --quiet --root cloned --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)"
rm -rf tttbench-*/ target

for installed in {packaged,cloned}/bin/tttbench; do
    "$installed" match ai2 ai14 -n 5000 | grep '^total  *0 '
    "$installed" tree --stats | grep '^nodes  *549,946$'
    "$installed" explore -o explorer.html
    "$installed" tournament -o report.html
    grep -q '<script' explorer.html
    grep -q '<svg' report.html
    rm explorer.html report.html
done
