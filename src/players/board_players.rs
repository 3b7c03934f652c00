//! The users' own players that need a board which both sides see.

use std::path::Path;

use super::closure::Closure;
use super::{Entrant, table};
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::games::domemo::Domemo;
use crate::notation::Notated;

pub trait BoardPlayers: Game {
    fn table(&self, _: &Path, _: &Control) -> Result<Entrant<Self>> {
        refuse!("{} has no board for a policy table to list; a `cmd:` bot can play it", self.name())
    }

    fn closure(&self, _: &Closure) -> Result<Entrant<Self>> {
        refuse!("{} has no board to show a closure; a `cmd:` bot can play it", self.name())
    }
}

impl<G: Notated> BoardPlayers for G {
    fn table(&self, path: &Path, control: &Control) -> Result<Entrant<G>> {
        table::entrant(self, path, control)
    }

    fn closure(&self, closure: &Closure) -> Result<Entrant<G>> {
        Ok(closure.entrant())
    }
}

impl BoardPlayers for Domemo {}
