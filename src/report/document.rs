//! A report's content, apart from any format.

use super::{Coordinates, Diagram};
use tttbench_core::review::AnnotatedGame;
use tttbench_core::text::counted;
use tttbench_core::text::marks::Wording;

/// The most lines that a block keeps in a shortened document.
const MAX_SHORT_LINES: usize = 20;

#[derive(Default)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    /// Lines of prose.
    Text(String),
    /// Named values, one to a line.
    Facts(Vec<(String, String)>),
    Table(Table),
    /// Boards, side by side.
    Boards(Vec<Diagram>),
    /// A page lets the reader step through the game. Other formats show the blocks in its place.
    Game(Box<ShownGame>, Vec<Block>),
}

pub struct ShownGame {
    pub game: AnnotatedGame,
    /// As the reader knows them.
    pub sides: [String; 2],
    pub coordinates: Coordinates,
    pub wording: Wording,
    /// What ended the game, if it stops before its end.
    pub cut_short_by: &'static str,
    /// The game's number in a page's address. By default that is its place on the page.
    pub number: Option<u64>,
}

impl ShownGame {
    pub fn new(game: &AnnotatedGame, cut_short_by: &'static str, wording: Wording) -> Self {
        Self {
            game: game.clone(),
            sides: game.sides.map(|side| wording.shown(side).into_owned()),
            coordinates: Coordinates::Default,
            wording,
            cut_short_by,
            number: None,
        }
    }
}

#[derive(Default)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns that hold words and align left. The rest hold numbers.
    pub word_columns: Vec<usize>,
    /// Set to copy the tutorial's layout: columns of at least this width, a space apart.
    pub fixed_width: Option<usize>,
    /// Whether its CSV is meant for Excel, which needs a byte order mark to read names such as José.
    pub is_for_spreadsheet: bool,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds a named value to the facts that end the document, or starts a new list of them.
    pub fn fact(&mut self, name: impl ToString, value: impl ToString) {
        let fact = (name.to_string(), value.to_string());
        match self.blocks.last_mut() {
            Some(Block::Facts(facts)) => facts.push(fact),
            _ => self.blocks.push(Block::Facts(vec![fact])),
        }
    }

    /// Adds a fact for each value, and so none for `None`.
    pub fn facts(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        values.into_iter().for_each(|value| self.fact(name, value));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub fn boards(&mut self, diagrams: impl IntoIterator<Item = Diagram>) {
        self.blocks.push(Block::Boards(diagrams.into_iter().collect()));
    }

    pub fn game(&mut self, game: ShownGame, add_substitute: impl FnOnce(&mut Self)) {
        let mut substitute = Self::default();
        add_substitute(&mut substitute);
        self.blocks.push(Block::Game(Box::new(game), substitute.blocks));
    }

    /// The blocks, for a format that cannot step through a game.
    pub fn still_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Game(_, substitute) => substitute,
            other => std::slice::from_ref(other),
        })
    }

    /// What comes before the first heading, without boards and games.
    pub fn opening(self) -> Self {
        let blocks = self.blocks.into_iter().take_while(|it| !matches!(it, Block::Heading(_)));
        let blocks = blocks.filter(|it| !matches!(it, Block::Boards(_) | Block::Game(..)));
        Self { title: self.title, blocks: blocks.collect() }
    }

    /// Cuts each long block short, and says how much is left out.
    pub fn shortened(self) -> Self {
        fn cut<T>(lines: &mut Vec<T>) -> usize {
            lines.drain(MAX_SHORT_LINES.min(lines.len())..).count()
        }
        let mut short = Self::new(self.title);
        for mut block in self.blocks {
            let left_out = match &mut block {
                Block::Facts(facts) => cut(facts),
                Block::Table(table) => cut(&mut table.rows),
                Block::Text(text) => {
                    let mut lines = Vec::from_iter(text.lines());
                    let left_out = cut(&mut lines);
                    *text = lines.join("\n");
                    left_out
                }
                _ => 0,
            };
            short.blocks.push(block);
            if left_out > 0 {
                short.text(format!("... and {}", counted(left_out as u64, "more line")));
            }
        }
        short
    }

    pub fn into_first_table(self) -> Table {
        let table = |block| if let Block::Table(table) = block { Some(table) } else { None };
        self.blocks.into_iter().find_map(table).unwrap_or_default()
    }
}

impl Table {
    /// A table whose first column holds words.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { header: strings(header), word_columns: vec![0], ..Self::default() }
    }

    pub fn with_word_columns(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { word_columns: columns.into_iter().collect(), ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        self.rows.push(strings(cells));
        self
    }

    /// Adds cells to the last row, or to the header while there are no rows.
    pub fn and(&mut self, cells: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        self.rows.last_mut().unwrap_or(&mut self.header).extend(strings(cells));
        self
    }

    /// Adds a last column with a cell for each row, unless every cell is missing.
    pub fn add_column(&mut self, name: &str, cells: impl IntoIterator<Item = Option<String>>) {
        let cells = Vec::from_iter(cells);
        if cells.iter().any(Option::is_some) {
            self.header.push(name.to_owned());
            for (row, cell) in self.rows.iter_mut().zip(cells) {
                row.push(cell.unwrap_or_default());
            }
        }
    }

    /// The header, then the rows.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

fn strings(cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}
