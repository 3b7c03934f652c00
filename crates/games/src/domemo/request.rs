//! DOMEMO's fields in a bot's request.

use serde::{Deserialize, Serialize};
use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{MAX_SEATS, Move};
use tttbench_core::message::Message;
use tttbench_core::notation::{RequestFields, Situation};

use super::{Call, Domemo, NUMBERS, SEATS, Tiles, View, hits};

#[derive(Serialize, Deserialize)]
pub struct TablePosition {
    #[serde(default)]
    again: bool,
    seat: usize,
    hands: Vec<Option<Vec<u8>>>,
    left: Vec<u8>,
    face_up: Vec<u8>,
    #[serde(default)]
    face_down: usize,
    calls: Vec<CallFields>,
}

#[derive(Serialize, Deserialize)]
struct CallFields {
    seat: u8,
    number: u8,
    hit: bool,
}

impl RequestFields for Domemo {
    type Position = TablePosition;

    /// The house rule has a field of its own.
    fn name_in_requests(&self) -> String {
        "domemo".to_owned()
    }

    fn position(&self, view: &View, calls: Option<&[Call]>) -> TablePosition {
        let (calls, seats) = (calls.unwrap_or_default(), 0..self.setup.seats);
        let hand = |seat: usize| (seat != view.seat).then(|| view.hands[seat].numbers().collect());
        // The face-up tiles are listed with those dealt face up first, and the rest in the order in
        // which they were turned.
        let dealt = seats.clone().fold(view.face_up, |rest, seat| rest - hits(calls, seat));
        let turned = calls.iter().filter(|call| call.hit).map(|call| call.number.0 as u8);
        let fields = |&Call { seat, number, hit }| CallFields { seat, number: number.0 as u8, hit };
        TablePosition {
            again: self.setup.again,
            seat: view.seat,
            hands: seats.clone().map(hand).collect(),
            left: seats.map(|seat| view.left_at(seat)).collect(),
            face_up: dealt.numbers().chain(turned).collect(),
            face_down: self.setup.face_down,
            calls: calls.iter().map(fields).collect(),
        }
    }

    /// Reads a table of any size, since no player needs more than its view and the calls.
    fn situation(&self, position: TablePosition) -> Result<Situation<Self>> {
        position.check_seats()?;
        position.check_tiles()?;
        let TablePosition { seat, hands, left, face_up, calls, .. } = position;
        let call =
            |CallFields { seat, number, hit }| Call { seat, number: Move(number.into()), hit };
        let calls = Vec::from_iter(calls.into_iter().map(call));
        let misses = calls.iter().filter(|call| !call.hit && usize::from(call.seat) == seat);
        let mut view = View {
            seat,
            hands: [Tiles::NONE; MAX_SEATS],
            left: left[seat],
            face_up: face_up.into_iter().collect(),
            missed: misses.fold(0, |missed, call| missed | 1 << call.number.0 as u8),
            is_over: left[seat] == 0,
        };
        for (tiles, numbers) in view.hands.iter_mut().zip(hands) {
            *tiles = numbers.into_iter().flatten().collect();
        }
        let may_hold: u8 = view.open().into_iter().map(|number| view.unseen().count(number)).sum();
        if may_hold < view.left {
            refuse!("no hand of {} tiles agrees with the seat's misses", view.left);
        }
        Ok(Situation { view, history: Some(calls) })
    }

    fn describe(&self, position: &TablePosition) -> Message {
        let digits = |numbers: &Vec<u8>| String::from_iter(numbers.iter().map(u8::to_string));
        let hand = |(hand, &left): (&Option<Vec<u8>>, &u8)| {
            format!("[{}]", hand.as_ref().map_or_else(|| "?".repeat(left.into()), digits))
        };
        let hands = Vec::from_iter(position.hands.iter().zip(&position.left).map(hand)).join(" ");
        let calls = tttbench_core::text::counted(position.calls.len() as u64, "call");
        format!("hands {hands}, face up [{}], after {calls}", digits(&position.face_up)).into()
    }
}

impl TablePosition {
    fn check_seats(&self) -> Result<()> {
        let seats = self.hands.len();
        if !SEATS.contains(&seats) || self.left.len() != seats {
            refuse!("`hands` and `left` need an entry for each of 2 to 5 seats");
        } else if self.hands.get(self.seat) != Some(&None) {
            refuse!("the hand of `seat` must be null");
        } else if self.calls.iter().any(|call| usize::from(call.seat) >= seats) {
            refuse!("a call comes from a seat that is not there");
        }
        Ok(())
    }

    fn check_tiles(&self) -> Result<()> {
        let seen = Vec::from_iter(self.hands.iter().flatten().flatten().chain(&self.face_up));
        let called = self.calls.iter().map(|call| &call.number);
        if let Some(other) = seen.iter().copied().chain(called).find(|n| !NUMBERS.contains(n)) {
            refuse!("there is no tile {other}");
        }
        for number in NUMBERS {
            let hits = self.calls.iter().filter(|call| call.hit && call.number == number).count();
            if seen.iter().filter(|&&&seen| seen == number).count() > number.into() {
                refuse!("there are too many tiles with the number {number}");
            } else if hits > self.face_up.iter().filter(|&&up| up == number).count() {
                refuse!("a {number} that was hit is not face up");
            }
        }
        Ok(())
    }
}
