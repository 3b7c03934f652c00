#![no_main]

use tttbench::fuzzing::REPLIES;

libfuzzer_sys::fuzz_target!(init: REPLIES.sow(), |input: &[u8]| REPLIES.feed(input));
