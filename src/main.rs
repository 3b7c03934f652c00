//! The `tttbench` command.

fn main() -> std::process::ExitCode {
    tttbench::__main()
}
