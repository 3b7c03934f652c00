#![no_main]

use tttbench::fuzzing::WORDS;

libfuzzer_sys::fuzz_target!(init: WORDS.sow(), |input: &[u8]| WORDS.feed(input));
