//! The games that other programs' files can hold.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Othello { side: usize },
    FiveInARow { width: usize, height: usize, is_exact: bool },
    TicTacToe,
    ConnectX { width: usize, height: usize, in_a_row: usize },
}

impl Rules {
    /// Many files do not say whether a longer line wins, so the user may choose.
    pub fn without_overline_rule(self) -> Self {
        match self {
            Self::FiveInARow { width, height, .. } => {
                Self::FiveInARow { width, height, is_exact: false }
            }
            other => other,
        }
    }
}
