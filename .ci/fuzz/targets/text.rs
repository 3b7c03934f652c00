#![no_main]

use tttbench::fuzzing::TEXT;

libfuzzer_sys::fuzz_target!(init: TEXT.sow(), |input: &[u8]| TEXT.feed(input));
