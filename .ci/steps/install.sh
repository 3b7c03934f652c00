# shellcheck shell=bash
# An install from a git URL, and one from the crate's package, work away from the checkout.
source .ci/tools.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo package --locked --quiet --workspace --no-verify --allow-dirty --target-dir "$work"
quickly=(--locked --quiet --debug "${UNOPTIMISED[@]}")
cd "$work" || exit
# New dates keep cargo from taking an earlier run's build for this one.
for crate in package/*.crate; do tar --extract --touch --file "$crate"; done
# The other crates of the workspace come from their packages too.
patches=()
for name in core games runner; do
    patches+=(--config "patch.crates-io.tttbench-$name.path='$(echo "$work/tttbench-$name"-*/)'")
done
cargo install "${quickly[@]:1}" "${patches[@]}" --root packaged --path tttbench-[0-9]*/
cargo install "${quickly[@]}" --root cloned --git "file://$ROOT" --rev "$(git -C "$ROOT" rev-parse HEAD)"
rm -rf tttbench-*/ package

for installed in {packaged,cloned}/bin/tttbench; do
    "$installed" match ai2 ai14 -n 5000 | grep '^total  *0 '
    "$installed" tree --stats | grep '^nodes  *549,946$'
    "$installed" explore -o explorer.html
    "$installed" tournament -n 100 -o report.html
    grep -q '<script' explorer.html
    grep -q '<svg' report.html
    rm explorer.html report.html
done
