#![no_main]

use tttbench::fuzzing::NOTATION;

libfuzzer_sys::fuzz_target!(init: NOTATION.sow(), |input: &[u8]| NOTATION.feed(input));
