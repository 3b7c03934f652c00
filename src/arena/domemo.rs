//! DOMEMO in the arena. It has a deal in place of openings, and no exact odds.

use super::plain::Plain;
use super::{Detail, Field, OpeningText, Pairing, Stage, Venue};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{Duel, DuelPurpose};
use crate::games::domemo::Domemo;

impl Venue for Field<Domemo> {
    fn opening_text(
        &self,
        pairing: &Pairing,
        round: u64,
        game: usize,
    ) -> Result<Option<OpeningText>> {
        Ok(Some(OpeningText::Board(self.game.deal_text(&self.deal(pairing, round, game).tiles))))
    }

    fn is_small(&self) -> bool {
        false
    }

    fn stage(&self, pairing: &Pairing, detail: Detail) -> Result<Box<dyn Stage + '_>> {
        Ok(Box::new(Plain::new(self, pairing, detail)))
    }

    fn duel(&self, _: &Pairing, _: DuelPurpose) -> Result<Duel> {
        Err(Error::new(ErrorKind::NotExact, "DOMEMO has no exact odds"))
    }
}
