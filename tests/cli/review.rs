//! Reviews of games.

use serde_json::{Value, json};

use crate::support::{Folder, json, run};

fn column(game: &Value, field: &str) -> Value {
    game["moves"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn each_move_has_its_value_and_the_last_mistake_decides() {
    let game = &json("review b2 a2 c2 a1 c1 a3")["games"][0];
    assert_eq!(column(game, "before"), json!(["draw", "draw", "win", "draw", "draw", "win"]));
    assert_eq!(column(game, "after"), json!(["draw", "loss", "draw", "draw", "loss", "win"]));
    assert_eq!(
        column(game, "kind"),
        json!([null, "draw-to-loss", "win-to-draw", null, "missed-block", null])
    );
    assert_eq!([&game["result"], &game["decided_by"]], [&json!("second"), &json!(4)]);
    assert_eq!(game["moves"][1]["best"], json!(["a1", "c1", "a3", "c3"]));
    run("review b2 a2 c2 a1 c1 a3")
        .exits(0)
        .prints("move 5, where o plays c1 (missed block; better is a3)");
    run("review o...x....").refused("a review needs the moves");
    run("review a1 a1").refused("already occupied");
}

#[test]
fn a_move_of_reversi_that_is_not_solved_has_an_estimate() {
    let review = "review c4 e3 f3 c3 d3 g3 d2 c6 c2 b3 c5 c1 --game reversi --time 1ms";
    let moves = json(review)["games"][0]["moves"].as_array().unwrap().clone();
    let estimate =
        |ply: usize, when: &str| moves[ply][format!("estimate_{when}")].as_f64().unwrap();
    assert!((1..moves.len()).all(|ply| estimate(ply, "before") == -estimate(ply - 1, "after")));
    assert!(estimate(11, "after") < estimate(11, "before") - 10.0);
    run(review).prints("about ").prints("no proof");
    run(&format!("{review} --format csv")).prints("given,estimate_before,estimate_after");
    assert!(!run("review b2 a1 --format json").stdout.contains("estimate_"));
}

#[test]
fn what_is_not_solved_is_not_guessed() {
    let opening = &json("review f5 d6 c3 --game reversi")["games"][0];
    for field in ["before", "after", "mistake", "best"] {
        assert_eq!(column(opening, field), json!([null, null, null]));
    }
    let book = &json("review 144 --game connect4")["games"][0];
    assert_eq!(column(book, "mistake")[0], true);
    assert_eq!(book["moves"][0]["best"], json!(["4"]));

    let gomoku = &json("review a1 h8 b1 h9 c1 h10 d1 o15 a15 e1 --game mnk:15,15,5")["games"][0];
    assert_eq!(
        [&gomoku["moves"][7]["kind"], &gomoku["moves"][8]["kind"]],
        ["missed-block", "missed-win"]
    );
    assert_eq!(
        [&gomoku["moves"][7]["best"], &gomoku["moves"][6]["before"]],
        [&json!(["e1"]), &Value::Null]
    );
}

#[test]
fn a_record_gives_each_player_its_accuracy() {
    let folder = Folder::new();
    folder.run("match perfect ai2 -n 20 --seed 1 --random-openings 2 --record games").exits(0);
    let review = folder.run("review --file games --format json").exits(0).json();
    let [perfect, random] = [0, 1].map(|place| &review["players"][place]);
    assert_eq!(
        [&perfect["player"], &perfect["games"], &perfect["mistakes"]],
        [&json!("perfect"), &json!(40), &json!(0)]
    );
    assert_eq!(perfect["accuracy"]["estimate"], 1.0);
    assert!(random["accuracy"]["estimate"].as_f64() < Some(0.7));

    let one = folder.run("review --file games --only 17 --format json").exits(0).json();
    assert_eq!(one["games"], json!([review["games"][16]]));
    folder.run("review --file games --only 41").refused("there is no game 41 in 40 games");
}

#[test]
fn a_bad_line_spoils_no_other() {
    let folder = Folder::new();
    let run =
        folder.write("games", "a1 b2\na1 a1\nb2 a2\n").run("review --file games --format csv");
    run.exits(2).complains("games:2").prints("2,2,x,x,a2,draw,loss,draw to loss,a1 c1 a3 c3");
}

#[test]
fn reversi_values_agree_with_the_margins() {
    let folder = Folder::new();
    folder.run("match random greedy --game reversi:4 -n 3 --seed 1 --record games").exits(0);
    for game in
        folder.run("review --file games --format json").exits(0).json()["games"].as_array().unwrap()
    {
        let mut moves = String::new();
        for reviewed in game["moves"].as_array().unwrap() {
            let start = if moves.is_empty() { String::new() } else { format!("--moves '{moves}'") };
            assert_eq!(
                reviewed["before"],
                json(&format!("solve --game reversi:4 {start}"))["value"]
            );
            moves += &format!(" {}", reviewed["move"].as_str().unwrap());
        }
    }
}

#[test]
fn a_given_opening_is_no_mistake_and_a_forfeit_is_one() {
    let folder = Folder::new();
    folder.run("match perfect perfect -n 3 --random-openings 3 --seed 1 --record o.jsonl").exits(0);
    let review = folder.run("review --file o.jsonl").exits(0).prints("the given opening, at move");
    assert!(!review.stdout.contains("where x plays"));
    let own = &folder.run("review --file o.jsonl --format json").json()["players"][0];
    assert_eq!([&own["games"], &own["mistakes"]], [6, 0]);

    folder.write("bot.py", "import sys\nfor _ in sys.stdin: print('b2')");
    folder
        .run("match 'bot=cmd:python3 bot.py' ai1 -n 1 --allow-forfeits --record f.jsonl")
        .exits(0);
    assert_eq!(
        folder.run("review --file f.jsonl --format json").json()["players"][0]["mistakes"],
        2
    );
}

/// The titles of a page's games.
fn titles(page: &str) -> Vec<&str> {
    page.split("<summary>").skip(1).map(|it| it.split('<').next().unwrap()).collect()
}

#[test]
fn short_forced_wins_are_proved_where_nothing_is_solved() {
    let command = "review h8 a1 i8 a3 j8 a5 o15 o1 o13 k8 --game gomoku";
    let game = &json(command)["games"][0];
    let [allowed, missed] = ["allowed-forced-win", "missed-forced-win"];
    assert_eq!(
        column(game, "kind"),
        json!([null, null, null, null, null, allowed, missed, allowed, missed, null])
    );
    assert_eq!(column(game, "win_in"), json!([null, null, null, null, null, 2, 2, 2, 2, null]));
    assert_eq!(game["moves"][6]["better"], json!(["g8", "k8"]));
    // By now x can also gain time with a four of its own.
    assert_eq!(game["moves"][7]["better"], json!(["a2", "a4", "g8", "k8"]));
}

#[test]
fn the_moves_of_a_lost_position_are_no_mistakes() {
    let game = &json("review h8 a1 i8 a15 j8 o1 k8 o15 l8 --game gomoku")["games"][0];
    assert_eq!([&game["decided_by"], &game["moves"][5]["after"]], [&json!(5), &json!("loss")]);
    let ignored_four = &game["moves"][7];
    assert_eq!(
        [&ignored_four["before"], &ignored_four["mistake"]],
        [&json!("loss"), &json!(false)]
    );
}

#[test]
fn an_audit_says_where_each_game_was_lost() {
    let gomoku = json("audit first --game gomoku --sample 1 --questions 40 --side second");
    let mistake = &gomoku["second"]["first_mistake"];
    assert_eq!([&mistake["kind"], &mistake["after"]], ["allowed-forced-win", "loss"]);

    let (folder, audit) = (Folder::new(), "audit greedy --game reversi --sample 1 --questions 80");
    folder.run(&format!("{audit} --side second -o a.json -o a.txt -o a.html")).exits(0);
    let side = &serde_json::from_str::<Value>(&folder.read("a.json")).unwrap()["second"];
    let lost = &side["lost_after"];
    assert_eq!([&lost["before"], &lost["after"]], [&Value::Null, &json!("loss")]);
    let text = folder.read("a.txt");
    assert!(text.contains(&format!("known to be lost after move {},", lost["move_number"])));
    assert!(folder.read("a.html").contains("From here on white is known to be lost"));

    let line = side["losing_line"].as_array().unwrap();
    let moves = line.iter().filter(|mv| *mv != "pass").count();
    assert!(moves < line.len() && text.contains(&format!("in {moves} moves")), "{text}");
}

#[test]
fn a_page_names_the_winner_and_promises_no_losses_that_it_lacks() {
    let folder = Folder::new();
    folder.run("match perfect ai2 -n 10 --seed 1 --record r").exits(0);
    let page = folder.run("review --file r --format html").prints("perfect lost no game").stdout;
    assert!(!page.contains("The losses of"));
    assert!(
        titles(&page).contains(&"Game 1: perfect against ai2 (o against x); perfect wins as o")
    );
}

#[test]
fn given_moves_are_shown_as_given_in_every_format() {
    let folder = Folder::new();
    folder.write("openings", "b2 a2\n");
    folder.run("match perfect perfect -n 1 --openings openings --record r").exits(0);
    let review = |format| folder.run(&format!("review --file r --only 1 --format {format}"));
    let given = &review("json").json()["games"][0]["moves"][1];
    assert_eq!([&given["given"], &given["mistake"]], [true, false]);
    review("csv").prints("a2,draw,loss,,a1 c1 a3 c3,,true");
    assert!(!review("text").prints("loss   (given)").stdout.contains("draw to loss"));
    assert!(!review("html").prints("the given opening has a2").stdout.contains("A mistake: "));
}

#[test]
fn a_mistake_has_one_list_of_better_moves() {
    let command = "review --game connect4 1 4 1 5 4 3 1 4 1";
    assert_eq!(json(command)["games"][0]["moves"][7]["better"], json!(["2", "6"]));
    run(&format!("{command} --format html"))
        .prints("better is 2 or 6")
        .prints("Better is column 2 or 6");
}

#[test]
fn a_mistake_has_a_better_move_even_if_time_runs_out_on_the_others() {
    let game = "d3c5e6e3d6c3b5b6e2a5b4b3c2f4a7f2a4b2a1e1c4f7a3d7d8c1c6f5a6c8e8d2d1c7f3a2g5h6b1f6h5h4\
        b7a8f1g2b8f8g6h7h1g7h8h2g4g3g8h3e7g1";
    let review = json(&format!("review {game} --game reversi --time 1ms"));
    let mistake = &review["games"][0]["moves"][43];
    assert_eq!([&mistake["kind"], &mistake["better"]], [&json!("win-to-draw"), &json!(["f8"])]);
}

#[test]
fn mistakes_beyond_the_solver_are_said_to_count_in_no_accuracy() {
    let review = "review 'h8 a1 h9 a2 h10 b5 a9 c7 h11 h12 h7' --game gomoku";
    let shown = crate::support::run(review).exits(0).prints("so it leaves out 3 mistakes");
    let row = shown.stdout.lines().find(|line| line.starts_with("x ")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace()), ["x", "1", "2", "-", "-", "-"]);
}
