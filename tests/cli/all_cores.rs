//! One audit of a Python file, spread over processes.

use serde_json::Value;

use crate::support::Folder;

/// Notes each call in a file. With `waits`, its first answer comes only once other processes have
/// answered some positions, or have met the one where `then` runs.
fn player(waits: bool, then: &str) -> String {
    let needed = if waits { 20 } else { 0 };
    format!(
        "import os, time
def minimax(board):
    free = [(row, column) for row in range(3) for column in range(3) if not board[row][column]]
    with open('calls', 'a') as file:
        file.write('.' * (20 if len(free) == 2 else 1))
    while len(free) == 5 and os.path.getsize('calls') < {needed}:
        time.sleep(0.01)
    if len(free) == 2:
        {then}
    return free[0]
"
    )
}

fn audit(source: &str, threads: u32) -> Value {
    let folder = Folder::new();
    folder.write("ai.py", source);
    let options = "--moves 'b2 a1 c3 c1' --ask once --move-time 20s --format json";
    folder.run(&format!("audit cs50:ai.py {options} -j {threads}")).json()
}

#[test]
fn other_processes_answer_ahead_and_change_no_result() {
    let draws = "import random; return free[random.random() < 0.5]";
    for then in ["pass", "return free[1]", "return 1 / 0", draws] {
        assert_eq!(audit(&player(true, then), 3), audit(&player(false, then), 1), "{then}");
    }
}
