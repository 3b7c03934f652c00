//! Whether a file is code, and the digest of its content.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde_json::Value;
use tttbench_core::rng::Stream;

const CODE_EXTENSIONS: &str = "py pyc pyz sh bash js mjs cjs ts rb pl php lua jl r rkt scm go java \
    class jar dll exe wasm ps1 bat cmd";
/// Only formats that hold a trained network. A `.pkl` or a `.bin` may be a bot's cache, and is data.
const WEIGHTS_EXTENSIONS: &str = "onnx nnue pt pth safetensors h5 keras";
/// How a script starts, and a program of Linux or macOS.
const PROGRAM_STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// A file of this size or more is not read as text.
const BLOCK: u64 = 16 << 20;

pub struct Content {
    pub digest: u64,
    /// With line feeds for line ends. `None` for a binary file.
    pub text: Option<String>,
}

impl Content {
    pub fn read(path: &Path) -> io::Result<Self> {
        if has_extension(path, "ipynb")
            && let Some(code) = code_cells(&fs::read(path)?)
        {
            return Ok(Self { digest: Stream::digest(code.bytes()), text: Some(code) });
        }
        let file = File::open(path)?;
        let mut block = read_up_to(&file, BLOCK)?;
        if (block.len() as u64) < BLOCK && !block.contains(&0) {
            let bytes = block.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&block);
            let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
            let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
            let lines = lines.flat_map(|line| line.split(|&byte| byte == b'\r'));
            let bytes = Vec::from_iter(lines).join(&b'\n');
            let text = Some(String::from_utf8_lossy(&bytes).into_owned());
            return Ok(Self { digest: Stream::digest(bytes), text });
        }
        let mut digests = Vec::new();
        while !block.is_empty() {
            let (words, rest) = block.as_chunks();
            digests.push(Stream::digest(words.iter().copied().map(u64::from_le_bytes)));
            digests.push(Stream::digest(rest.iter().copied()));
            block = read_up_to(&file, BLOCK)?;
        }
        Ok(Self { digest: Stream::digest(digests), text: None })
    }
}

/// A notebook's code. Its outputs and its prose change without changing the player.
fn code_cells(notebook: &[u8]) -> Option<String> {
    let notebook = notebook.strip_prefix("\u{feff}".as_bytes()).unwrap_or(notebook);
    let notebook: Value = serde_json::from_slice(notebook).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let code = cells.map(|cell| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        text => text.as_str().unwrap_or_default().to_owned(),
    });
    let code = code.map(|cell: String| cell.trim_end().replace("\r\n", "\n"));
    Some(Vec::from_iter(code.filter(|cell| !cell.is_empty())).join("\n# %%\n"))
}

/// Whether the file is a script, a program or a network's weights. Permissions do not tell, since
/// on some file systems every file is executable.
pub fn is_code(path: &Path) -> bool {
    let starts_as_program = || {
        let start = File::open(path).and_then(|file| read_up_to(&file, 4)).unwrap_or_default();
        PROGRAM_STARTS.iter().any(|known| start.starts_with(known))
    };
    path.is_file()
        && (has_extension(path, CODE_EXTENSIONS) || is_weights(path) || starts_as_program())
}

pub fn is_weights(path: &Path) -> bool {
    has_extension(path, WEIGHTS_EXTENSIONS)
}

pub fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| extensions.split(' ').any(|it| own.eq_ignore_ascii_case(it)))
}

fn read_up_to(file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
}
