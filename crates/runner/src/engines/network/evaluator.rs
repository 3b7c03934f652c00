//! Calls a network, and checks and reads what it returns.

use std::sync::Arc;

use tttbench_core::any_game::AnyState;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::Move;
use tttbench_core::message::message;
use tttbench_core::notation::board_text;
use tttbench_core::text::marks::marked;

use super::encoding::Encoding;
use crate::spec::{Answerer, Batch, Network, Outputs};

/// Rounding may take a value this far beyond 1.
const VALUE_TOLERANCE: f64 = 1e-5;

/// A network's output for one position.
pub struct Evaluation {
    /// Each legal move's weight. None is negative, and some are positive.
    pub weights: Vec<(Move, f64)>,
    pub value: Option<f64>,
}

#[derive(Clone)]
pub struct Evaluator {
    pub answerer: Arc<dyn Answerer>,
    pub network: Network,
    pub encoding: Encoding,
}

impl Evaluator {
    /// See [`Encoding::inputs`] for the states, and [`Batch`] for the rest.
    pub fn evaluate(
        &self,
        states: &[AnyState],
        seed: u32,
        is_repeated: bool,
    ) -> Result<Vec<Evaluation>> {
        let mut found = Vec::with_capacity(states.len());
        for states in states.chunks(self.network.size) {
            let inputs = self.encoding.inputs(states)?;
            let (planes, mask, shape) = (&inputs.planes[..], &inputs.mask[..], &inputs.shape[..]);
            let outputs =
                self.answerer.on_batch(Batch { planes, mask, shape, seed, is_repeated })?;
            let Outputs { policy, value } = outputs.map_err(|it| self.fault(&states[0], &it))?;
            let rows = policy.as_chunks().0.chunks(self.encoding.actions);
            for (index, (state, row)) in states.iter().zip(rows).enumerate() {
                let value = value.as_ref().map(|it| f64::from_ne_bytes(it.as_chunks().0[index]));
                let read = self.read(&inputs.moves[index], row, value);
                found.push(read.map_err(|it| self.fault(state, &it))?);
            }
        }
        Ok(found)
    }

    fn read(
        &self,
        moves: &[(Move, usize)],
        row: &[[u8; 8]],
        value: Option<f64>,
    ) -> Result<Evaluation, String> {
        let Network { logits, greedy, .. } = self.network;
        let weight = |&(mv, action): &(Move, usize)| (mv, f64::from_ne_bytes(row[action]));
        let mut weights = Vec::from_iter(moves.iter().map(weight));
        let are_plain = !logits && !greedy;
        let is_bad = |it: f64| it.is_nan() || it == f64::INFINITY || are_plain && it < 0.0;
        if let Some((&(_, weight), (_, action))) =
            weights.iter().zip(moves).find(|it| is_bad(it.0.1))
        {
            let cure = if weight < 0.0 { "; for logits, give logits=True" } else { "" };
            return Err(format!("its policy has {weight} for the legal action {action}{cure}"));
        }
        let best = weights.iter().fold(f64::NEG_INFINITY, |best, it| best.max(it.1));
        if best == f64::NEG_INFINITY || are_plain && best == 0.0 {
            let cure = if are_plain { "; for logits, give logits=True" } else { "" };
            return Err(format!(
                "among the legal moves every weight is {best}; check the order of its actions, and \
                 that it takes the mask as true for legal moves{cure}"
            ));
        }
        for (_, weight) in weights.iter_mut().filter(|_| !are_plain) {
            *weight = if greedy { f64::from(*weight == best) } else { libm::exp(*weight - best) };
        }
        match value {
            Some(value) if value.is_nan() => Err("its value is NaN".to_owned()),
            Some(value) if value.abs() > 1.0 + VALUE_TOLERANCE => {
                Err(format!("its value is {value}, and must be from -1 to 1, as tanh makes it"))
            }
            _ => Ok(Evaluation { weights, value: value.map(|it| it.clamp(-1.0, 1.0)) }),
        }
    }

    pub fn fault(&self, state: &AnyState, cause: &str) -> Error {
        let board = marked(&board_text(self.encoding.game(), state));
        Error::input(message!("{cause}\n  position: {}", board))
    }
}
