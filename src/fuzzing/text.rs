//! Decoding, lines, columns, lists and whole files.

use tttbench_core::error::Result;
use tttbench_core::io::{Lines, List, SecondColumn, read_columns, read_whole};
use tttbench_core::text::{is_unprintable, printable};

use super::{Scratch, Target, samples};

/// The readers that every file goes through.
pub const TEXT: Target = Target { name: "text", samples: texts, read };

const LIST: List = List { entry: &["moves"], second_column: SecondColumn::Outcome(&["result"]) };

fn texts() -> Vec<Vec<u8>> {
    let mut texts = samples(&[
        "# title\r\nboard,moves\r\n\"a,b\",\"c\"\"\n d\"\r\n",
        "\u{feff}sep=;\rTitle\r;Moves;note;result\r0;a1 b2 % why;é;o\r\x1a",
        ",0,1\n0,4.0,\n1,'a #b',c\n",
        "| board | moves |\n|---|:-:|\n| . | a1 |",
    ]);
    texts.push(utf_16("\u{feff}1\ta1 〇\r\n2\t\"b2\"\t\t\r\n"));
    texts
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn read(input: &[u8]) -> bool {
    let scratch = Scratch::new();
    let path = scratch.file("input", input);
    _ = read_columns(&path, ["board", "moves"], |_, cells| {
        assert!(cells.iter().any(|cell| !cell.is_empty()));
        Ok(())
    });
    if let Ok(whole) = read_whole(&path, 1 << 20) {
        assert!(!whole.contains('\r'));
    }
    assert!(!printable(&String::from_utf8_lossy(input)).contains(is_unprintable));
    let Ok(found) = entries(&scratch, input) else { return false };
    assert!(found.iter().all(|(_, text)| !text.is_empty()));
    assert!(found.is_sorted_by(|a, b| a.0 < b.0));
    // As PowerShell would save it. Zeros could make the input itself UTF-16.
    if let Some(text) = str::from_utf8(input).ok().filter(|text| !text.contains('\0')) {
        let text = text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n");
        assert_eq!(entries(&scratch, &utf_16(&format!("\u{feff}{text}"))).unwrap(), found);
    }
    true
}

fn entries(scratch: &Scratch, content: &[u8]) -> Result<Vec<(u64, String)>> {
    let mut entries = Vec::new();
    LIST.read(
        Lines::open(&scratch.file("list", content))?,
        &|text| text.contains('1'),
        &|_| {},
        |line| {
            entries.push((line.number, line.text));
            Ok(())
        },
    )?;
    Ok(entries)
}
