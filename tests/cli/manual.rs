//! The README and the manual show what the binary really prints.

#[test]
fn console_examples_match_their_output() {
    // `TRYCMD=overwrite cargo test console_examples` brings them up to date.
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
