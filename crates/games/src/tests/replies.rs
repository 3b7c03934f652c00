use crate::mnk::{OnBits, Shape};
use tttbench_core::game::Move;
use tttbench_core::players::reply::{BadReply, parse, write};

fn reread(text: &str) -> Result<String, BadReply> {
    let game = OnBits::<1>::new(Shape::TIC_TAC_TOE);
    let first_row = &(0..3).map(Move).collect();
    parse(&game, first_row, text).map(|policy| write(&game, &policy))
}

#[test]
fn equal_distributions_read_the_same() {
    for (text, expected) in [
        (" C1  a1\t", "a1 c1"),
        ("a1:0.5 b1:0 c1:5e-1", "a1 c1"),
        ("c1:0.25 b1:0.75", "b1:3 c1:1"),
        ("b1:3e-305 c1:1e-305", "b1:3 c1:1"),
        ("b1:3e300 c1:1e300", "b1:3 c1:1"),
        ("b1 c1 b1:2", "b1:3 c1:1"),
        ("a1:999999999999999 b1:1", "a1:999999999999999 b1:1"),
        ("a1:0.7 b1:1e-30", "a1:700000000 b1:1"),
    ] {
        assert_eq!(reread(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_bad_reply_says_what_is_wrong() {
    assert_eq!(reread(" "), Err(BadReply::Empty));
    assert_eq!(reread("a1 b2"), Err(BadReply::NotLegal("b2".into())));
    assert_eq!(reread("a1:0"), Err(BadReply::NoWeight));
    for weight in ["-1", "nan", "inf", "1e999", ""] {
        assert_eq!(reread(&format!("a1:{weight}")), Err(BadReply::Weight(weight.into())));
    }
}
