//! Whole outputs in the formats other than JSON Lines. `INSTA_UPDATE=always` accepts a change.

const RATE: &str = "rate examples/puzzles.csv --model fast --kernel plain";

#[test]
fn pages_tables_and_files_read_as_released() {
    for (name, words) in [
        ("rate", RATE),
        ("rate_csv", &format!("{RATE} --format csv")),
        ("rate_epd", &format!("{RATE} --format epd")),
        ("rate_lichess", &format!("{RATE} --format lichess")),
        ("solve", "solve examples/problems.epd"),
        ("solve_full", "solve examples/problems.inp --full"),
        ("solve_pgn", "solve examples/problems.inp --format pgn"),
        ("beauty", "beauty examples/problems.epd --sort beauty"),
        ("legal", "legal examples/problems.epd"),
        ("analyze", "analyze examples/problems.olv --full --engine builtin --kernel plain"),
        ("mine", "mine examples/games.pgn --mates-only --model fast --kernel plain"),
    ] {
        let output = super::run(words.split(' ')).succeeded().stdout;
        insta::assert_snapshot!(name, output, words);
    }
}
