#![no_main]

use tttbench::fuzzing::RECORDS;

libfuzzer_sys::fuzz_target!(init: RECORDS.sow(), |input: &[u8]| RECORDS.feed(input));
