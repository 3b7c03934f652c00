//! `tttbench completions`.

use clap::ValueEnum;
use clap_complete::Shell;
use tttbench_core::error::{Error, Result};

use crate::requests::command::Request;
use crate::requests::job::Job;
use crate::requests::options::{Names, operand, options};
use crate::requests::value::Required;

options! {
    /// Print a script with which a shell completes commands and options
    pub struct Completions in "" {
        /// The shell
        shell: Required<String> =
            operand("SHELL").choices(&["bash", "elvish", "fish", "powershell", "zsh"]),
    }
}

impl Request<Shell> for Completions {
    const NAME: &str = "completions";
    const EXAMPLES: Names = &[
        "source <(tttbench completions bash)",
        "tttbench completions zsh > ~/.zfunc/_tttbench",
        "tttbench completions fish > ~/.config/fish/completions/tttbench.fish",
        "tttbench completions powershell | Out-String | Invoke-Expression",
    ];

    fn run(self, _: &Job) -> Result<Shell> {
        Shell::from_str(&self.shell.0, true).map_err(Error::input)
    }
}

pub fn script(shell: Shell, mut program: clap::Command) -> String {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "tttbench", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
