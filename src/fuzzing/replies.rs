//! Both sides of the bot protocol, and engines' replies.

use tttbench_core::game::{Game, PerfectInfo};
use tttbench_core::io::Lines;
use tttbench_core::notation::Size;
use tttbench_core::players::reply;
use tttbench_games::mnk::{OnBits, Shape};
use tttbench_games::reversi::{Layout, Reversi};
use tttbench_runner::engines::bot::bad_reply;
use tttbench_runner::engines::gtp;

use super::{CONTROL, Scratch, Target, game, samples};
use crate::commands::bot::serve;

/// Replies of bots and engines, and requests as `tttbench bot` reads them.
pub const REPLIES: Target = Target { name: "replies", samples: lines, read };

fn lines() -> Vec<Vec<u8>> {
    samples(&[
        "b1 C1 a3",
        "b1:3 c1:0.25 b1:1e-3",
        "a1:999999999999999 b2:1",
        "= F5",
        r#"{"protocol":1,"game":"ttt","game_id":3,"board":["o..",".x.","..."],"moves":["a1","b2"],"you":"o","seed":7}"#,
        r#"{"game":"reversi:4","board":["....",".OX.",".XO.","...."],"moves":null,"you":"X"}"#,
        r#"{"game":"domemo","seat":0,"hands":[null,[4,5,6,7],[3,5,6,7],[2,5,7,7],[4,6,7]],"left":[4,4,4,4,3],"face_up":[1,3,5,7,6],"calls":[{"seat":4,"number":6,"hit":true},{"seat":0,"number":2,"hit":false}]}"#,
    ])
}

fn read(input: &[u8]) -> bool {
    let text = &*String::from_utf8_lossy(input);
    if text.contains('{') { request(input) } else { bot(text) | engine(text) }
}

fn bot(text: &str) -> bool {
    let game = OnBits::<1>::new(Shape::TIC_TAC_TOE);
    let legal = game.legal(&game.initial());
    let words = Vec::from_iter(legal.iter().map(|mv| game.move_word(mv)));
    let size = Size::of(&game.picture(&game.initial()));
    let advise = |fault| bad_reply(text, &fault, &words, Some(size));
    let Ok(policy) = reply::parse(&game, &legal, text).map_err(advise) else { return false };
    for draw in [0, u32::MAX] {
        assert!(legal.contains(policy.pick(draw).unwrap()));
    }
    assert_eq!(reply::parse(&game, &legal, &reply::write(&game, &policy)), Ok(policy));
    true
}

fn engine(text: &str) -> bool {
    let game = Reversi::new(Layout::new(8));
    let Some(answer) = gtp::answer(text) else { return false };
    let named = game.move_named(&game.legal(&game.initial()), answer);
    named.inspect(|&mv| assert!(text.to_lowercase().contains(&game.move_name(mv)))).is_some()
}

fn request(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    let path = scratch.file("requests", input);
    let answer = &mut |reply: &str| {
        assert!(!reply.is_empty());
        Ok(())
    };
    let served = ["random", "ai14", "greedy", "possible", "bayes"]
        .map(|player| serve(&player.parse()?, game("ttt"), Lines::open(&path)?, answer, &CONTROL));
    served.iter().any(Result::is_ok)
}
