//! JUnit XML, which CI services show as a list of tests.

use quick_junit::{NonSuccessKind, TestCaseStatus, TestSuite};
use tttbench_core::text::printable;

use crate::commands::measure::GateVerdict;

const SUITE: &str = "tttbench";

pub struct TestCase<'a> {
    pub name: &'a str,
    pub verdict: GateVerdict,
    pub message: String,
}

pub fn render(cases: &[TestCase]) -> String {
    let mut suite = TestSuite::new(SUITE);
    suite.add_test_cases(cases.iter().map(convert));
    let mut report = quick_junit::Report::new(SUITE);
    report.add_test_suite(suite);
    let xml = report.to_string().expect("writing to memory cannot fail");
    // The first `skipped` is on `<testsuites>`, where Jenkins' schema does not allow it.
    xml.replacen(r#" skipped="0""#, "", 1)
}

/// Adds a case that fails, since the cases that were finished may all have passed.
pub fn render_interrupted(mut cases: Vec<TestCase>) -> String {
    let message = "the run was interrupted, so this result is partial".to_owned();
    cases.push(TestCase { name: "interrupted", verdict: GateVerdict::Error, message });
    render(&cases)
}

fn convert(case: &TestCase) -> quick_junit::TestCase {
    let lines = Vec::from_iter(case.message.lines().map(printable));
    let mut status = match case.verdict {
        GateVerdict::Pass => TestCaseStatus::success(),
        // An inconclusive check is not shown as skipped, which services count as green.
        GateVerdict::Inconclusive | GateVerdict::Fail => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
        GateVerdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_type(case.verdict.to_string()).set_description(lines.join("\n"));
    status.set_message(lines.first().map(|line| line.to_string()).unwrap_or_default());
    let mut converted = quick_junit::TestCase::new(printable(case.name).into_owned(), status);
    converted.set_classname(SUITE).set_system_out(lines.join("\n"));
    converted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_suite_counts_skipped_tests() {
        let xml =
            render(&[TestCase { name: "a", verdict: GateVerdict::Pass, message: String::new() }]);
        let tags = Vec::from_iter(xml.lines().filter(|line| line.contains("skipped=")));
        assert!(matches!(tags[..], [tag] if tag.trim().starts_with("<testsuite ")), "{xml}");
    }
}
