//! The README and the manual show what the binary really prints.

use std::path::Path;

use crate::support::run;

#[test]
fn console_examples_match_their_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages.filter(|page| page.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in text.split("```console\n$ tttbench ").skip(1) {
            let (arguments, rest) = block.split_once('\n').unwrap();
            let (shown, _) = rest.split_once("```").unwrap();
            let printed = run(arguments).exits(0).stdout;
            assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {arguments}", page.display());
            examples += 1;
        }
    }
    assert!(examples > 0);
}
