//! What can be told of the web pages without a browser. The rest is in `tests/browser`.

use serde_json::{Value, json};

use crate::support::{Folder, run};

/// The data that the explorer's scripts read.
fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn explore(arguments: &str) -> Value {
    data(&run(&format!("explore {arguments}")).exits(0).stdout)
}

fn at_root<'a>(data: &'a Value, column: &str) -> &'a Value {
    &data["positions"][column][data["root"].as_u64().unwrap() as usize]
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn the_explorer_holds_all_of_3x3_and_its_ladder_in_under_a_megabyte() {
    let page = run("explore").exits(0).stdout;
    assert!(page.len() < 1_000_000, "{}", page.len());
    let data = data(&page);
    assert_eq!([&data["positions"]["boards"], &data["players"]].map(length), [5478, 14]);
    assert_eq!(data["positions"]["endings"].as_object().unwrap().len(), 958);
    assert_eq!([at_root(&data, "values"), at_root(&data, "turns")], [&json!("draw"), &json!(5)]);
}

#[test]
fn a_game_too_large_is_refused_with_a_depth_that_fits() {
    run("explore --game mnk:15,15,5").refused("--depth 2 would fit, with 50,626");
    run("explore --game mnk:4 --depth 9").refused("--depth 5 would fit, with 56,537");
    run("explore --game domemo").refused("hidden hands");
}

#[test]
fn values_beyond_the_depth_are_solved_or_left_unknown_but_never_guessed() {
    assert_eq!(at_root(&explore("--depth 1 --moves 'b2 b1'"), "values"), "first");
    let large = "--game mnk:5,4,3 --depth 0";
    assert_eq!(at_root(&explore(large), "values"), &Value::Null);
    assert_eq!(at_root(&explore(&format!("{large} --values")), "values"), "first");
    let one_from_a_win = "--game mnk:9,9,3 --depth 1 --moves 'a1 i9 b1 i7'";
    assert_eq!(at_root(&explore(one_from_a_win), "values"), "first");
}

#[test]
fn named_players_come_first_and_estimates_are_marked() {
    let data = explore("--depth 1 mcts ai2");
    let players = &data["players"];
    assert_eq!((length(players), &players[1]["label"]), (15, &json!("ai2")));
    assert_eq!([&players[0]["estimated"], &players[1]["estimated"]], [true, false]);
}

#[test]
fn the_extension_implies_a_page() {
    let folder = Folder::new();
    for command in ["match ai1 ai2 --exact", "tournament ai1 ai2", "audit ai1", "tree --stats"] {
        folder.run(&format!("{command} -o report.html")).exits(0);
        let page = folder.read("report.html");
        assert!(page.starts_with("<!doctype html>") && page.contains("card chart"), "{command}");
    }
    folder.run("explore -o page.csv").refused("writes html");
}

#[test]
fn results_with_no_spread_still_make_charts() {
    for command in [
        "match ai1 ai1 -n 1",
        "match perfect perfect --sprt 0,10",
        "tournament ai1 ai1 --exact",
        "tree --stats --moves 'a1 a2 b1 b2 c1'",
    ] {
        let page = run(&format!("{command} --format html")).prints("card chart").stdout;
        assert!(!page.contains("NaN") && !page.contains("inf%"), "{command}");
    }
}

#[test]
fn the_path_of_a_long_sequential_test_is_thinned() {
    let page = run("match ai2 ai2 --sprt 0,1 -n 3000 --seed 1 --format html").exits(3).stdout;
    let (_, rest) = page.split_once(" points=\"").unwrap();
    let points = Vec::from_iter(rest.split_once('"').unwrap().0.split_whitespace());
    assert_eq!(points.len(), 3000 / 8 + 2);
    assert!(points[0].starts_with("0,") && points[376].starts_with("100,"));
}

#[test]
fn a_loss_is_counted_in_the_winners_turns_even_if_the_loser_moves_last() {
    // The root's figure is that of the move which leads there.
    let turns = |moves: &str| at_root(&explore(&format!("--depth 0 {moves}")), "turns").clone();
    assert_eq!([turns("--moves 'b2 b1'"), turns("--moves 'b2 b1 a1'")], [3, 3]);
    let data = explore("--game reversi:4 --moves b1,a1,a2,c1,d2,a3,b4,d3,d4");
    let plies = crate::support::json(
        "solve --game reversi:4 --all --moves b1,a1,a2,c1,d2,a3,b4,d3,d4",
    )["line"]
        .clone();
    assert_eq!(at_root(&data, "turns"), length(&plies).div_ceil(2));
}

fn page(command: &str) -> String {
    run(&format!("{command} --format html")).stdout
}

#[test]
fn a_review_of_a_large_record_is_cut_with_the_losses_first() {
    let folder = Folder::new();
    let lost = folder.run("match ai6 ai2 -n 200 --seed 1 --record r --format json").json()["count"]
        ["total"]["lose"]
        .as_u64()
        .unwrap();
    let page =
        folder.run("review --file r --format html").prints("holds 50 of the 400 games").stdout;
    let titles =
        Vec::from_iter(page.split("<summary>").skip(1).map(|it| it.split('<').next().unwrap()));
    let is_loss = |title: &&&str| title.contains("; ai2 wins as ");
    assert_eq!((titles.len(), titles.iter().take_while(is_loss).count() as u64), (50, lost));
}

#[test]
fn a_sampled_audit_stands_beside_the_ladder() {
    let page = page("audit safe --game connect4 --sample 90 --questions 0");
    let row = page.split("<span>over all</span></td>").nth(1).unwrap();
    let shares =
        Vec::from_iter(row.split("</td>").take(5).map(|it| it.rsplit('>').next().unwrap()));
    assert!(
        shares[0] == shares[2] && shares[0] != shares[1] && shares[0] != shares[3],
        "{shares:?}"
    );
}

#[test]
fn pages_name_what_the_text_names() {
    assert!(page("tournament --gauntlet ai7 ai2 ai6 -n 9").contains("<h2>Results of ai7"));
    let folder = Folder::new();
    let checks = "[[check]]\nname = 'a'\nplayer = 'ai14'\nrequire = 'optimal'\n\
                  [[check]]\nname = 'b'\nplayer = 'ai14'\nagainst = 'ai3'\nmin_score = 0.5";
    folder
        .write("tttbench.toml", checks)
        .run("check --format html")
        .exits(1)
        .prints("against ai3")
        .prints("data-note=\"??\"");
}

#[cfg(unix)]
#[test]
fn a_forfeit_stands_first_and_shows_its_game() {
    let folder = Folder::new();
    folder.write("bot.sh", "while read -r line; do echo a1; done");
    for start in ["", "--position .../.o./..x"] {
        let page = folder
            .run(&format!("match 'cmd:sh bot.sh' ai1 -n 1 --format html {start}"))
            .exits(4)
            .stdout;
        assert!(page.find("Here o forfeits").unwrap() < page.find("card chart").unwrap());
    }
}
