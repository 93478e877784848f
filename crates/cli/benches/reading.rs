//! Whether reading takes linear time and flat memory: each format at one size, and at ten times that.
//!
//! `cargo bench --bench reading`

mod support;

use std::fs;

use anyhow::Result;
use support::{from_root, keymove, peak_memory, timed};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn main() -> Result<()> {
    let olive = fs::read_to_string(from_root("examples/problems.olv"))?;
    let olive = format!("---{}", olive.split("---").nth(1).unwrap_or(""));
    let game = format!("[FEN \"{MORPHY}\"]\n\n1. Ra6 ");
    let popeye = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n";
    let record = format!("{{\"fen\": \"{MORPHY}\"}}");
    // What comes first, what is repeated, and what comes last.
    let inputs: [(&str, &str, &str, &str); 10] = [
        ("CSV", "FEN,Moves\n", &format!("{MORPHY},Ra6 bxa6 b7#\n"), ""),
        ("EPD", "", &format!("{MORPHY} dm 2;\n"), ""),
        ("PGN", "", &format!("{game}bxa6 2. b7# 1-0\n\n"), ""),
        ("JSON Lines", "", &format!("{record}\n"), ""),
        ("a JSON array", "{\"puzzles\": [", &format!("{record}, "), &format!("{record}]}}")),
        ("a list", "", &format!("Morphy\n{MORPHY}\n1.Ra6 bxa6 2.b7#\n\n"), ""),
        (
            "Popeye",
            "BeginProblem\n",
            &format!("{popeye}NextProblem\n"),
            &format!("{popeye}EndProblem"),
        ),
        ("Olive", "", &olive, ""),
        ("one game's variations", &game, "(1. Ra5 {a try} a6 $1) ", "*"),
        (
            "one line of operations",
            &format!("{MORPHY} c0 \""),
            "many words in a long comment ",
            "\";",
        ),
    ];
    let file = tempfile::NamedTempFile::new()?;
    for (name, first, repeated, last) in inputs {
        print!("{name:24}");
        for count in [50_000, 500_000] {
            fs::write(&file, [first, &repeated.repeat(count), last].concat())?;
            let mut command = keymove("solve", file.path());
            command.args(["--keys-only", "--node-limit=1", "--threads=1", "--format=jsonl"]);
            print!(
                "{count:8} times: {:6.2} s, {:>8}",
                timed(&mut command)?.0,
                peak_memory(&command)
            );
        }
        println!();
    }
    Ok(())
}
