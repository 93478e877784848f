//! Each command still gives the records that the release gave.

/// Repeats each run in the folder of `outputs/`.
fn repeat_all(command: &str) {
    let runs: Vec<_> = super::fixture("outputs").join(command).read_dir().unwrap().collect();
    assert!(!runs.is_empty());
    for path in runs.into_iter().map(|entry| entry.unwrap().path()) {
        super::repeat(&format!("{command}/{}", path.file_stem().unwrap().display()));
    }
}

macro_rules! commands {
    ($($command:ident),*) => {
        $(#[test]
        fn $command() {
            repeat_all(stringify!($command));
        })*
    };
}

commands!(analyze, rate, solve, beauty, tree, verify, legal, mine, compose, evaluate, positions);
