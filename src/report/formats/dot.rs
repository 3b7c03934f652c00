//! Graphviz's DOT language.

use tttbench_core::text::printable;

/// A tree of boxes.
#[derive(Default)]
pub struct Drawing {
    pub title: String,
    pub vertices: Vec<Vertex>,
}

pub struct Vertex {
    pub lines: Vec<String>,
    pub colour: &'static str,
    pub bold: bool,
    /// The index of the box above, and the label of the arrow from it.
    pub parent: Option<(usize, String)>,
}

const STYLE: &str = r#"  graph [rankdir=LR, ordering=out, labelloc=t, fontname="Helvetica"];
  node [shape=box, style="rounded,filled", fontname="Courier"];
  edge [fontname="Helvetica"];
"#;

pub fn render(drawing: &Drawing) -> String {
    let mut dot = format!("digraph tree {{\n{STYLE}  label=\"{}\";\n", escape(&drawing.title));
    for (index, Vertex { lines, colour, bold, parent }) in drawing.vertices.iter().enumerate() {
        let label = Vec::from_iter(lines.iter().map(|line| escape(line))).join("\\n");
        let border = if *bold { ", penwidth=3" } else { "" };
        dot += &format!("  n{index} [label=\"{label}\", fillcolor=\"{colour}\"{border}];\n");
        if let Some((parent, label)) = parent {
            dot += &format!("  n{parent} -> n{index} [label=\"{}\"];\n", escape(label));
        }
    }
    dot + "}\n"
}

fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_text() {
        let dot = render(&Drawing { title: "\"]; \\N &lt;\n".to_owned(), vertices: Vec::new() });
        assert!(dot.contains(r#"label="\"]; \\N &amp;lt;\\n";"#), "{dot}");
    }
}
