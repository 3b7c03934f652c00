#![no_main]

use tttbench::fuzzing::LISTS;

libfuzzer_sys::fuzz_target!(init: LISTS.sow(), |input: &[u8]| LISTS.feed(input));
