use serde_json::json;

use crate::support::{json, run};

#[test]
fn the_3x3_tree_has_its_known_counts() {
    let stats = json("tree --stats");
    assert_eq!(stats["nodes"], 549_946);
    assert_eq!(
        stats["games"],
        json!({"total": 255_168, "first": 131_184, "second": 77_904, "draw": 46_080})
    );
    assert_eq!([&stats["positions"], &stats["terminal"], &stats["classes"]], [5478, 958, 765]);
    assert_eq!(stats["visited"], 2271);
    assert_eq!(stats["value"], "draw");

    let column = |field: &str| -> Vec<u64> {
        let levels = stats["by_depth"].as_array().unwrap().iter();
        levels.map(|level| level.pointer(field).unwrap().as_u64().unwrap()).collect()
    };
    assert_eq!(column("/nodes"), [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
    assert_eq!(column("/positions"), [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert_eq!(column("/classes"), [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
    assert_eq!(column("/games/total"), [0, 0, 0, 0, 0, 1440, 5328, 47952, 72576, 127872]);
}

#[test]
fn the_text_says_what_the_table_saved() {
    run("tree --stats").exits(0).prints("saved 99.6% of the nodes: 2,271 were visited");
}
