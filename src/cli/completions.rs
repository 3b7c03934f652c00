//! `tttbench completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use tttbench_core::error::Result;

use super::{Cli, Exit, console};

const EXAMPLES: &str = "Examples:
  source <(tttbench completions bash)
  tttbench completions zsh > ~/.zfunc/_tttbench
  tttbench completions fish > ~/.config/fish/completions/tttbench.fish
  tttbench completions powershell | Out-String | Invoke-Expression";

/// Print a script with which a shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tttbench", &mut script);
        console::print(&String::from_utf8_lossy(&script))?;
        Ok(Exit::Done)
    }
}
