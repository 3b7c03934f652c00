//! The reflections and rotations of a board: eight if it is square, otherwise four.

use std::array::from_fn;

use tttbench_core::game::{Move, Squares};

use super::Shape;

#[derive(Clone)]
pub struct Symmetries {
    /// Where each symmetry takes each square, the identity first.
    pub maps: Vec<Vec<Move>>,
    /// For each byte of a set and each value of it, its images. Empty beyond 64 squares.
    by_byte: Vec<[[u64; 8]; 256]>,
}

impl Symmetries {
    /// The symmetry that undoes each. Only the two quarter turns do not undo themselves.
    pub const INVERSES: [usize; 8] = [0, 1, 2, 3, 4, 6, 5, 7];

    pub fn new(shape: Shape) -> Self {
        let count = if shape.width == shape.height { 8 } else { 4 };
        let map =
            |symmetry| (0..shape.squares()).map(|square| image(shape, symmetry, square)).collect();
        let maps: Vec<Vec<Move>> = (0..count).map(map).collect();
        let bytes = if shape.squares() <= 64 { shape.squares().div_ceil(8) } else { 0 };
        let by_byte = (0..bytes).map(|byte| images_of_byte(&maps, byte)).collect();
        Self { maps, by_byte }
    }

    /// Both seats' marks under each symmetry.
    #[inline]
    pub fn images<const W: usize>(
        &self,
        marks: [Squares<W>; 2],
    ) -> impl Iterator<Item = [Squares<W>; 2]> + '_ {
        let words = [self.images_of_word(marks[0].0[0]), self.images_of_word(marks[1].0[0])];
        self.maps.iter().zip(0..8).map(move |(map, symmetry)| match self.by_byte.is_empty() {
            false => [0, 1].map(|seat| Squares::of_word(words[seat][symmetry])),
            true => marks.map(|held| held.into_iter().map(|square| map[square.index()]).collect()),
        })
    }

    /// The canonical image: the least of them all.
    #[inline]
    pub fn least<const W: usize>(&self, marks: [Squares<W>; 2]) -> [Squares<W>; 2] {
        if self.by_byte.is_empty() {
            return self.least_of_wide(marks);
        }
        let (first, second) =
            (self.images_of_word(marks[0].0[0]), self.images_of_word(marks[1].0[0]));
        // Compared as one number, since comparing two words in turn takes a branch that cannot be
        // predicted.
        let both =
            first.iter().zip(second).map(|(&high, low)| u128::from(high) << 64 | u128::from(low));
        let least = both.take(self.maps.len()).fold(u128::MAX, u128::min);
        [(least >> 64) as u64, least as u64].map(Squares::of_word)
    }

    #[inline(never)]
    fn least_of_wide<const W: usize>(&self, marks: [Squares<W>; 2]) -> [Squares<W>; 2] {
        self.images(marks).min_by_key(|[first, second]| (first.0, second.0)).unwrap_or(marks)
    }

    /// A set's image under each symmetry, on a board of up to 64 squares.
    #[inline]
    pub fn images_of_word(&self, word: u64) -> [u64; 8] {
        self.by_byte.iter().zip(word.to_le_bytes()).fold([0; 8], |images, (table, byte)| {
            from_fn(|symmetry| images[symmetry] | table[usize::from(byte)][symmetry])
        })
    }
}

fn image(Shape { width, height, .. }: Shape, symmetry: usize, square: usize) -> Move {
    let (x, y) = (square % width, square / width);
    let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
    let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
    let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
    Move((y * width + x) as u16)
}

fn images_of_byte(maps: &[Vec<Move>], byte: usize) -> [[u64; 8]; 256] {
    let mut table = [[0; 8]; 256];
    for value in 1..256usize {
        let square = 8 * byte + value.trailing_zeros() as usize;
        table[value] = table[value & (value - 1)];
        for (images, map) in table[value].iter_mut().zip(maps) {
            *images |= map.get(square).map_or(0, |image| 1 << image.0);
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symmetry_is_undone_by_its_inverse() {
        let symmetries = Symmetries::new(Shape::parse("5").unwrap());
        let set = 0b100_0000_1011;
        for (image, inverse) in symmetries.images_of_word(set).into_iter().zip(Symmetries::INVERSES)
        {
            assert_eq!(symmetries.images_of_word(image)[inverse], set);
        }
    }
}
