//! What users stored with a release must open whole in every later one. The files in
//! `tests/formats` are never edited: a new version of a format gets a new sample.

use crate::support::{Folder, run};

fn samples() -> Folder {
    let folder = Folder::new();
    for sample in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats")).unwrap()
    {
        let sample = sample.unwrap();
        folder.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
    }
    folder
}

const MATCH: &str = "match ai6 ai2 -n 6 --seed 1 --random-openings 2";

#[test]
fn a_record_of_version_1_resumes() {
    let folder = samples();
    let whole = folder.read("record-1.jsonl");
    folder.write("cut.jsonl", &whole[..whole.len() * 3 / 4]);
    for record in ["record-1.jsonl", "cut.jsonl"] {
        let resumed = folder.run(&format!("{MATCH} --resume --record {record}")).exits(0);
        assert_eq!(resumed.stdout, run(MATCH).stdout);
        assert_eq!(folder.read(record), whole);
    }
}

#[test]
fn shards_of_schema_1_merge() {
    assert_eq!(
        samples().run("merge shard-1-a.json shard-1-b.json").exits(0).stdout,
        run(MATCH).stdout
    );
}

#[test]
fn a_check_file_its_table_and_a_baseline_of_version_1_still_gate() {
    let folder = samples();
    folder
        .run("check checks-1.toml --baseline baseline-1.json")
        .exits(0)
        .prints("3 of 3 checks passed");
    folder.write("table-1.csv", run("policy ai1 --game mnk:3,1,2").stdout);
    folder
        .run("check checks-1.toml --baseline baseline-1.json")
        .exits(1)
        .prints("in ... it played a1:1 b1:3, and now plays a1");
}
