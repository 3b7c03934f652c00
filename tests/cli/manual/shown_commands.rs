//! Runs every command that is shown, each page's in order in one folder.

use super::shell::Shell;
use super::{MANUAL, pages};
use crate::support::run;

/// A script, and its output if that is shown.
type Example<'a> = (&'a str, Option<&'a str>);

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        match part.split_once('\n').filter(|_| index % 2 == 1) {
            None => examples.extend(commands_in_prose(part).map(|command| (command, None))),
            // These build, install and test it.
            Some(("sh", script)) if script.starts_with("cargo ") || script.starts_with("pip ") => {}
            Some(("sh", script)) => examples.push((script, None)),
            Some(("console", session)) => {
                let (command, output) = session.split_once('\n').unwrap();
                examples.push((command.strip_prefix("$ ").unwrap(), Some(output)));
            }
            Some((_, other)) => assert!(!other.contains("$ tttbench"), "never run: {other}"),
        }
    }
    examples
}

/// The name and the text of each Python block that follows words such as "save it as `ai.py`:".
fn files_to_save(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.match_indices("`:\n\n```python\n").filter_map(|(at, opening)| {
        let (_, name) = page[..at].rsplit_once('`')?;
        let (code, _) = page[at + opening.len()..].split_once("```")?;
        name.ends_with(".py").then_some((name, code))
    })
}

/// Those without a placeholder such as `FILE`.
fn commands_in_prose(prose: &str) -> impl Iterator<Item = &str> {
    let is_placeholder = |word: &str| word.chars().all(|c| c.is_ascii_uppercase());
    let spans = prose.split('`').skip(1).step_by(2);
    let commands = spans.filter(|span| span.starts_with("tttbench "));
    commands.filter(move |command| !command.split(' ').any(is_placeholder))
}

/// Returns how many there were.
fn run_in_order(place: &str, shell: &Shell, examples: &[Example]) -> usize {
    for &(script, shown) in examples {
        // The rest of that pipeline is PowerShell's own.
        let script = script.split("| Out-String").next().unwrap().trim_end_matches('\\');
        let ran = shell.run(script);
        let is_error = shown.is_some_and(|shown| shown.starts_with("error:"));
        let code = if is_error { 2 } else { 0 };
        assert_eq!(ran.code, Some(code), "{place}: {script}\n{}", ran.stderr);
        if let Some(shown) = shown {
            let printed = if is_error { ran.stderr } else { ran.stdout };
            assert_eq!(printed.trim_end(), shown.trim_end(), "{place}: {script}");
        }
    }
    examples.len()
}

#[test]
#[ignore = "slow, and needs node, Graphviz and grhino"]
fn the_commands_of_the_manual_work_and_print_what_is_shown() {
    let counts = pages(&MANUAL).into_iter().map(|(page, text)| {
        let shell = Shell::new();
        files_to_save(&text).for_each(|(name, code)| shell.save(name, code));
        run_in_order(&page.display().to_string(), &shell, &examples(&text))
    });
    assert!(counts.sum::<usize>() > 40);
}

#[test]
fn every_command_has_examples_in_its_help_that_work() {
    let help = run("--help").exits(0).stdout;
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = Vec::from_iter(names.filter(|name| !["", "help"].contains(name)));
    assert_eq!(names.len(), 21);
    for name in names.into_iter().chain([""]) {
        let help = run(&format!("{name} --help")).exits(0).stdout;
        let (_, lines) = help.split_once("Examples:\n").expect(name);
        assert!(lines.contains(&format!("tttbench {name}")), "{lines}");
        run_in_order(name, &Shell::new(), &Vec::from_iter(lines.lines().map(|line| (line, None))));
    }
}
