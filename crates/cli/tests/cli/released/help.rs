//! The commands, flags, values and defaults of the released help. Its prose may change.

use std::collections::BTreeSet;

use super::{assert_facts_kept, read, run};

/// Each argument's or option's first line, with the lines that describe it.
fn entries(help: &str) -> Vec<(&str, Vec<&str>)> {
    let mut entries: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in help.lines() {
        let text = line.trim_start();
        let is_description = line.len() - text.len() > "  -o, ".len();
        if !is_description && line.starts_with(' ') && text.starts_with(['-', '<', '[']) {
            entries.push((text, Vec::new()));
        } else if is_description && let Some((_, description)) = entries.last_mut() {
            description.push(text);
        }
    }
    entries
}

/// What follows each `[LABEL: `, up to the bracket or to a further remark.
fn bracketed<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(|rest| rest.split([']', ';']).next())
}

fn facts(command: &str, help: &str) -> BTreeSet<String> {
    let (mut facts, mut arguments) = (BTreeSet::new(), 0);
    for (first_line, lines) in entries(help) {
        // A help with no long descriptions has each beside its flag.
        let (head, beside) = first_line.split_once("  ").unwrap_or((first_line, ""));
        let words: Vec<&str> = head.split([' ', ',']).collect();
        let name = match words.iter().find(|word| word.starts_with("--")) {
            Some(flag) => format!("{command} {}", flag.trim_end_matches('.')),
            None => {
                arguments += 1;
                format!("{command}, argument {arguments},")
            }
        };
        let mut add = |fact: &str| facts.insert(format!("{name} {fact}"));
        add(if head.contains(['<', '[']) { "has a value" } else { "is a switch" });
        if head.ends_with("...") {
            add("may repeat");
        }
        if head.starts_with('[') {
            add("may be left out");
        }
        if head.starts_with('-') && !head.starts_with("--") {
            add(&format!("is also {}", words[0]));
        }
        let text = format!("{beside} {}", lines.join(" "));
        // A default of several words is prose.
        for default in bracketed(&text, "[default: ").filter(|default| !default.contains(' ')) {
            add(&format!("defaults to {default}"));
        }
        let inline = bracketed(&text, "[possible values: ").flat_map(|list| list.split(", "));
        let listed = lines.iter().skip_while(|line| **line != "Possible values:");
        let listed = listed.filter_map(|line| line.strip_prefix("- ")?.split(':').next());
        for value in inline.chain(listed) {
            add(&format!("may be {value}"));
        }
    }
    facts
}

#[test]
fn every_flag_value_and_default_is_still_there() {
    let (mut released, mut today) = (BTreeSet::new(), BTreeSet::new());
    for page in read("help.txt").split("$ keymove ").skip(1) {
        let (words, help) = page.split_once('\n').unwrap();
        let command = format!("keymove {words}").replace(" --help", "");
        released.extend(facts(&command, help));
        today.extend(facts(&command, &run(words.split(' ')).succeeded().stdout));
    }
    // One fact of each kind, to show that the pages were understood.
    for fact in [
        "keymove rate --output is also -o",
        "keymove rate --format may be lichess",
        "keymove rate, argument 1, may repeat",
        "keymove mine --profile may be coach",
        "keymove mine --max-mate defaults to 3",
        "keymove compose --repair is a switch",
        "keymove study trees --save-classifier has a value",
        "keymove completions, argument 1, may be zsh",
    ] {
        assert!(released.contains(fact), "{fact}");
    }
    // That margin dropped puzzles which Lichess's rules take. The flag still sets one.
    assert!(released.remove("keymove mine --caution defaults to 0.07"));
    assert_facts_kept(&released, &today);
}

#[test]
fn the_aliases_that_help_does_not_show_are_still_taken() {
    for words in [
        "serve --bind 127.0.0.1",
        "sheet --no-ratings",
        "sheet --format htm",
        "legal --proof examples/games.pgn",
        "evaluate --format jsonl",
    ] {
        // Words are checked in order, so the help shows only if those before it were taken.
        run(words.split(' ').chain(["--help"])).succeeded();
    }
    run(["sheet", "--format", "doc", "--help"]).refused("doc");
    run(["sheet", "--no-such-flag", "--help"]).refused("--no-such-flag");
}
