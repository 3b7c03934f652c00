//! The lines that each side can still complete within a search's horizon.

use crate::game::{Move, Squares};

/// The open lines of each seat.
pub struct OpenLines([Vec<OpenLine>; 2]);

#[derive(Clone, Copy)]
struct OpenLine {
    /// The line's cells that are still empty, and how many they are.
    missing: Squares,
    length: u8,
    /// The cells on which one more piece of the line's owner would make it too long to win.
    flanks: Squares,
}

impl OpenLines {
    /// `lines` holds each winning line with its flanks. The other arguments are by seat.
    pub fn new(lines: &[(Squares, Squares)], held: [Squares; 2], moves_left: [u8; 2]) -> Self {
        Self([0, 1].map(|seat| {
            let open = |&(cells, flanks): &(Squares, Squares)| {
                let is_spoiled = !(cells & held[1 - seat] | flanks & held[seat]).is_empty();
                let missing = cells - held[seat];
                let length = missing.len() as u8;
                (!is_spoiled && length <= moves_left[seat]).then_some(OpenLine {
                    missing,
                    length,
                    flanks,
                })
            };
            lines.iter().filter_map(open).collect()
        }))
    }

    pub fn after(&self, mover: usize, cell: Move, moves_left: [u8; 2]) -> Self {
        Self([0, 1].map(|seat| {
            let update = |&(mut line): &OpenLine| {
                let spoiling = if seat == mover { line.flanks } else { line.missing };
                if seat == mover && line.missing.contains(cell) {
                    line.missing = line.missing - Squares::only(cell);
                    line.length -= 1;
                }
                (line.length <= moves_left[seat] && !spoiling.contains(cell)).then_some(line)
            };
            self.0[seat].iter().filter_map(update).collect()
        }))
    }

    pub fn count(&self, seat: usize) -> usize {
        self.0[seat].len()
    }

    /// Keeps the moves that a search must try, and sorts the likeliest first. Each comes with the
    /// cell that it fills.
    pub fn select(&self, mover: usize, has_gravity: bool, moves: &mut Vec<(Move, Move)>) {
        // A win in one comes before all else, and then the block of one.
        for seat in [mover, 1 - mover] {
            let last_cells = self.0[seat].iter().filter(|line| line.length == 1);
            let last_cells = last_cells.fold(Squares::EMPTY, |all, line| all | line.missing);
            if let Some(&forced) = moves.iter().find(|(_, cell)| last_cells.contains(*cell)) {
                return *moves = vec![forced];
            }
        }
        if !has_gravity {
            // Cells that touch no open line are interchangeable, so one stands for all.
            let lines = self.0.iter().flatten();
            let touched = lines.fold(Squares::EMPTY, |all, line| all | line.missing | line.flanks);
            let spare = moves.iter().find(|(_, cell)| !touched.contains(*cell)).copied();
            moves.retain(|&it| touched.contains(it.1) || Some(it) == spare);
        }
        self.sort(moves);
    }

    /// The cells of nearly complete lines come first.
    pub fn sort(&self, moves: &mut [(Move, Move)]) {
        let mut weights = [0u32; <Squares>::CAPACITY];
        for line in self.0.iter().flatten() {
            let weight = 1 << (3 * 5u8.saturating_sub(line.length));
            line.missing.into_iter().for_each(|cell| weights[cell.index()] += weight);
        }
        // Without a grid, a move is no cell, and has no weight.
        moves.sort_by_key(|(_, cell)| std::cmp::Reverse(weights.get(cell.index())));
    }
}
