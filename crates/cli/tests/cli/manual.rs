//! The README's examples, the completions and the man page.

#[cfg(unix)]
#[test]
fn the_readmes_examples_run_and_print_what_it_shows() {
    use std::{env, path::Path, process::Command};

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(crate::project().join("examples"), folder.path().join("examples"))
        .unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_keymove")).parent().unwrap().display();
    let path = format!("{programs}:{}", env::var("PATH").unwrap());
    let run = |command: &str| {
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", command]).current_dir(&folder).env("PATH", &path);
        shell.env("KEYMOVE_LIBRARY", folder.path().join("library.sqlite"));
        crate::Run::from(shell.output().unwrap()).succeeded().stdout
    };
    let readme = crate::example("README.md");
    let (command, shown) = readme.split_once("$ keymove").unwrap().1.split_once('\n').unwrap();
    let (shown, _) = shown.split_once("...\n").expect("the first rows, then an ellipsis");
    let printed = run(&format!("keymove{command}"));
    assert!(shown.lines().count() > 1);
    assert_eq!(
        Vec::from_iter(printed.lines().take(shown.lines().count())),
        Vec::from_iter(shown.lines())
    );
    // The server never ends, and has tests of its own.
    let cells = readme.lines().filter_map(|row| row.split_once("| `")?.1.strip_suffix("` |"));
    let commands: Vec<_> =
        cells.filter(|it| it.starts_with("keymove") && !it.contains("serve")).collect();
    assert!(commands.len() > 5);
    for command in commands {
        run(&command.replace("\\|", "|"));
    }
}

#[test]
fn completions_and_the_man_page_name_the_commands() {
    for words in [&["completions", "bash"][..], &["completions", "zsh"], &["man"]] {
        let text = crate::keymove(words, "").succeeded().stdout;
        assert!(text.contains("compose") && text.contains("calibrate"), "{words:?}");
    }
}
