//! A game tree as an indented list, and as a drawing.

use tttbench_core::game::Winner;
use tttbench_core::text::counted;
use tttbench_core::text::marks::Wording;

use super::tree_stats::phrase;
use crate::commands::tree::{Node, Tree};
use crate::report::{Document, Drawing, Format, Report, Vertex};

impl Report for Tree {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Dot];

    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::new(self.title());
        let mut text = self.line(&self.root, wording);
        self.list_children(&self.root, "", &mut text, wording);
        document.text(text);
        document
    }

    fn drawing(&self) -> Drawing {
        let mut drawing = Drawing { title: self.title(), vertices: Vec::new() };
        self.draw(&self.root, None, &mut drawing.vertices, Wording::default());
        drawing
    }
}

impl Tree {
    fn title(&self) -> String {
        let nodes = counted(self.nodes, "node");
        format!("Game tree of {} to depth {}: {nodes}", self.header.game, self.depth)
    }

    fn verdict(&self, node: &Node, wording: Wording) -> Option<String> {
        let value = phrase(node.value?, self.sides, wording);
        Some(if node.finished { format!("{value}, game over") } else { value })
    }

    fn board(&self, node: &Node, wording: Wording) -> String {
        let rows = node.rows.join("/");
        if wording.shown(self.sides[0]) == self.sides[0] {
            rows
        } else {
            wording.shown(&rows).into_owned()
        }
    }

    fn line(&self, node: &Node, wording: Wording) -> String {
        let mirrors =
            (!node.mirrors.is_empty()).then(|| format!("(also {})", node.mirrors.join(" ")));
        let parts = [
            node.mv.clone(),
            Some(self.board(node, wording)),
            self.verdict(node, wording),
            mirrors,
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("  ") + "\n"
    }

    fn list_children(&self, node: &Node, indent: &str, text: &mut String, wording: Wording) {
        for (index, child) in node.children.iter().enumerate() {
            let is_last = index + 1 == node.children.len();
            let (branch, trunk) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            text.extend([indent, branch, &self.line(child, wording)]);
            self.list_children(child, &format!("{indent}{trunk}"), text, wording);
        }
    }

    fn draw(
        &self,
        node: &Node,
        parent: Option<usize>,
        vertices: &mut Vec<Vertex>,
        wording: Wording,
    ) {
        let moves = Vec::from_iter(node.mv.iter().chain(&node.mirrors).map(String::as_str));
        let index = vertices.len();
        let value = node.value.map(|value| phrase(value, self.sides, wording));
        vertices.push(Vertex {
            lines: node.rows.iter().cloned().chain(value).collect(),
            colour: match node.value {
                Some(Winner::First) => "#cfe3f7",
                Some(Winner::Second) => "#fbdcc0",
                Some(Winner::Draw) => "#eeeeee",
                None => "#ffffff",
            },
            bold: node.finished,
            parent: parent.map(|parent| (parent, moves.join(" "))),
        });
        node.children.iter().for_each(|child| self.draw(child, Some(index), vertices, wording));
    }
}
