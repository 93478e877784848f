//! The examples of the README and the guides, the completions and the man page.

#[test]
fn completions_and_the_man_page_name_the_commands() {
    for words in [&["completions", "bash"][..], &["completions", "zsh"], &["man"]] {
        let text = crate::keymove(words, "").succeeded().stdout;
        assert!(text.contains("compose") && text.contains("calibrate"), "{words:?}");
    }
}

/// Each page's commands run in its order, in a folder with `examples/`. What the page shows of
/// their output must be all of it. The rest, with every file that they write, is a snapshot, which
/// `INSTA_UPDATE=always` renews.
#[cfg(unix)]
mod examples {
    use std::{collections::BTreeMap, env, fs, path::Path, process::Command};

    use keymove_core::ContentHash;

    use crate::{Desk, Run};

    /// A longer file is compared by its hash.
    const LONGEST_SHOWN: usize = 5000;

    struct Example {
        command: String,
        shown: String,
    }

    /// The commands of console blocks, and those in backquotes.
    fn examples(page: &str) -> Vec<Example> {
        let mut found = Vec::new();
        for (at, part) in page.split("```").enumerate() {
            if let Some(block) = part.strip_prefix("console") {
                let given =
                    block.split("\n$ ").skip(1).map(|it| it.split_once('\n').unwrap_or((it, "")));
                found.extend(given.map(|(command, shown)| (command.to_owned(), shown)));
            } else if at % 2 == 0 {
                found.extend(
                    part.split('`').skip(1).step_by(2).map(|it| (it.replace("\\|", "|"), "")),
                );
            }
        }
        // The server never ends, and has tests of its own.
        found.retain(|(command, _)| command.starts_with("keymove ") && command != "keymove serve");
        let example = |(command, shown): (String, &str)| Example { command, shown: shown.into() };
        found.into_iter().map(example).collect()
    }

    fn run(command: &str, desk: &Desk) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_keymove")).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", command]).current_dir(desk.path(""));
        shell.env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
        shell.env("KEYMOVE_LIBRARY", "library.sqlite").env("KEYMOVE_ENGINE", "builtin");
        shell.env_remove("KEYMOVE_SYZYGY").output().unwrap().into()
    }

    fn files(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
        let names = fs::read_dir(desk.path("")).unwrap().map(|it| it.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        let own = names.filter(|name| name != "examples" && !name.starts_with("library.sqlite"));
        own.map(|name| (name.clone(), fs::read(desk.path(&name)).unwrap())).collect()
    }

    fn whole(text: &str) -> String {
        let hash = || format!("{} lines, hash {}\n", text.lines().count(), ContentHash::of(text));
        if text.len() > LONGEST_SHOWN { hash() } else { text.into() }
    }

    fn check(name: &str, path: &str) {
        let desk = Desk::new();
        std::os::unix::fs::symlink(crate::project().join("examples"), desk.path("examples"))
            .unwrap();
        let today = run("date +%F", &desk).stdout;
        let undated = |text: &str| text.replace(today.trim(), "TODAY");
        let (examples, mut transcript) = (examples(&crate::example(path)), String::new());
        assert!(!examples.is_empty());
        for Example { command, shown } in examples {
            let (before, Run { status, stdout, stderr }) = (files(&desk), run(&command, &desk));
            assert!(status < 2, "{command}: {stderr}");
            assert!(
                shown.is_empty() || shown.trim_end() == stdout.trim_end(),
                "{command}\n{stdout}"
            );
            transcript += &format!("$ {command}\n{}{}", whole(&undated(&stdout)), undated(&stderr));
            transcript += &format!("[status {status}]\n");
            for (name, bytes) in
                files(&desk).iter().filter(|(name, it)| before.get(*name) != Some(it))
            {
                let text = match name.ends_with(".pdf") {
                    true => run(&format!("pdftotext {name} -"), &desk).succeeded().stdout,
                    false => String::from_utf8(bytes.clone()).unwrap(),
                };
                transcript +=
                    &format!("[{name}]\n{}\n", whole(&undated(&text).replace("\n\n", "\n")));
            }
        }
        insta::assert_snapshot!(name, transcript, path);
    }

    macro_rules! pages {
        ($($name:ident: $path:literal),*) => {
            $(#[test]
            #[ignore = "needs pdftotext"]
            fn $name() {
                check(stringify!($name), $path);
            })*
        };
    }

    pages!(
        readme: "README.md",
        authors: "docs/guides/authors.md",
        coaches: "docs/guides/coaches.md",
        composers: "docs/guides/composers.md",
        researchers: "docs/guides/researchers.md",
        sites: "docs/guides/sites.md"
    );

    #[test]
    fn every_guide_is_among_them() {
        assert_eq!(fs::read_dir(crate::project().join("docs/guides")).unwrap().count(), 5);
    }
}
