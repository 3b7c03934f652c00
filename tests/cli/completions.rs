//! `completions`.

use crate::support::run;

#[test]
fn every_shell_learns_the_commands_and_their_options() {
    for (shell, registration) in [
        ("bash", "complete -F _tttbench"),
        ("zsh", "#compdef tttbench"),
        ("fish", "complete -c tttbench"),
        ("PowerShell", "Register-ArgumentCompleter"),
    ] {
        let script = run(&format!("completions {shell}")).exits(0).prints(registration);
        script.prints("tournament").prints("random-openings");
    }
    run("completions dos").refused("possible values: bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option() {
    let script = run("completions bash").exits(0).stdout;
    let folder = crate::support::Folder::new();
    let press_tab = "COMP_WORDS=(tttbench play --del); COMP_CWORD=2
        _tttbench tttbench --del play; echo \"${COMPREPLY[@]}\"";
    folder.write("tab.bash", format!("{script}\n{press_tab}"));
    let bash = std::process::Command::new("bash").arg(folder.path("tab.bash")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&bash.stdout), "--delay\n");
}
