#![no_main]

use tttbench::fuzzing::SHARDS;

libfuzzer_sys::fuzz_target!(init: SHARDS.sow(), |input: &[u8]| SHARDS.feed(input));
