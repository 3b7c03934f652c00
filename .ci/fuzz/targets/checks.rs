#![no_main]

use tttbench::fuzzing::CHECKS;

libfuzzer_sys::fuzz_target!(init: CHECKS.sow(), |input: &[u8]| CHECKS.feed(input));
