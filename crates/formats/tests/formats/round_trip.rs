//! Whatever Keymove writes, it reads.

use keymove_core::{
    Puzzle, notation,
    shakmaty::{Chess, Position},
};
use keymove_formats::{Format, Input, ReadOptions, Reader, Record};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{read, write};

const READABLE: [Format; 4] = [Format::Jsonl, Format::Csv, Format::Pgn, Format::Epd];
const ROW: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -,Ra6 bxa6 b7#";

/// A stretch of a random game, with awkward text in its id and fields.
fn record() -> impl Strategy<Value = Record> {
    let text = r#"[a-c1=+@'"\\{}\[\];,é♞-]([a-c '"\\{}\[\];,é]{0,6}[a-c"\]\\])?"#;
    let choices = proptest::collection::vec(any::<usize>(), 0..80);
    let tasks = vec!["#2", "h#2.5", "s#3", "=2", "h=2.5", "s=3", "r#2", "semi-r#2", "+", "="];
    let task = proptest::option::of(proptest::sample::select(tasks));
    let fields = proptest::collection::vec(("Note|Author|c0", text), 0..3);
    (choices, 0..7_usize, any::<bool>(), task, text, fields).prop_map(
        |(choices, plies, has_setup, task, id, fields)| {
            let (mut positions, mut moves) = (vec![Chess::new()], Vec::new());
            for choice in choices {
                let legal = positions[moves.len()].legal_moves();
                let Some(&m) = legal.get(choice % legal.len().max(1)) else { break };
                positions.push(notation::after(&positions[moves.len()], m));
                moves.push(m);
            }
            let start = moves.len().saturating_sub(plies);
            let mut puzzle = Puzzle::new(positions.swap_remove(start));
            puzzle.set_line(moves.split_off(start)).unwrap();
            puzzle.stipulation = task.map(|task| task.parse().unwrap());
            puzzle.intended_solutions = task.map(str::len);
            let mut record =
                Record::from(if has_setup { puzzle.after_setup_move() } else { puzzle });
            record.report.id = id;
            record.report.meta.extend(fields);
            record
        },
    )
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn writing_then_reading_changes_nothing(records in proptest::collection::vec(record(), 1..4)) {
        for format in READABLE {
            let text = write(records.clone(), format);
            let again = read(text.as_str());
            prop_assert_eq!(again.len(), records.len(), "{}", text);
            for (before, after) in records.iter().zip(&again) {
                prop_assert_eq!(before.puzzle(), after.puzzle(), "{}", text);
                prop_assert_eq!(&before.report.id, &after.report.id, "{}", text);
                for (name, value) in &before.report.meta {
                    prop_assert_eq!(after.report.meta.get(name), Some(value), "{}", text);
                }
            }
        }
    }

    #[test]
    fn damaged_files_never_cause_a_panic(
        record in record(),
        edits in proptest::collection::vec((any::<usize>(), any::<u8>()), 1..6),
    ) {
        for format in READABLE {
            let mut bytes = write(vec![record.clone(); 2], format).into_bytes();
            for (at, byte) in &edits {
                let at = at % bytes.len();
                bytes[at] = *byte;
            }
            let entries = Reader::open(Input::text("damaged", bytes)).into_iter().flatten().flatten();
            let records: Vec<_> = entries.map(|entry| entry.check(&ReadOptions::default())).collect();
            prop_assert!(records.iter().all(|r| r.puzzle().is_some() != r.report.error.is_some()));
            let text = write(records, Format::Text);
 prop_assert!(text.chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
}

#[test]
fn csv_keeps_the_inputs_columns_as_they_were_written() {
    let text = write(read(format!("Themes,fen,Solution,Empty\nmine,{ROW},\n")), Format::Csv);
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].starts_with("Themes,fen,Solution,Empty,KeymoveId,"), "{text}");
    assert!(lines[1].starts_with(&format!("mine,{ROW},,1,solution")), "{text}");
    assert_eq!(write(read(text.as_str()), Format::Csv), text);
}

#[test]
fn a_cell_cannot_run_as_a_formula() {
    let text = write(read(format!("A,B,FEN,Moves\n=1+1,-5,{ROW}\n")), Format::Csv);
    assert!(text.contains("\n'=1+1,-5,"), "{text}");
}

#[test]
fn pgn_keeps_tags_comments_and_variations() {
    let game = "[Annotator \"A \\\"B\\\"\"]\n[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - -\"]\n\
                {Find it} 1.Ra6! bxa6 (1...Bc7 2.Rxa7# {too}) 2.b7# *";
    let text = write(read(game), Format::Pgn);
    assert!(text.contains("[Annotator \"A \\\"B\\\"\"]"), "{text}");
    let movetext = "{Find it} 1. Ra6 $1 1... bxa6 (1...Bc7 2.Rxa7# {too}) 2. b7# *";
    assert!(text.contains(movetext), "{text}");
    assert_eq!(write(read(text.as_str()), Format::Pgn), text);
}

#[test]
fn a_bad_record_stays_bad_when_read_back() {
    let records = read(format!("Id,FEN,Moves\na,{ROW}\nb,{ROW} Kb8\n"));
    for format in [Format::Jsonl, Format::Csv] {
        let again = read(write(records.clone(), format));
        assert_eq!(again[1].report.error, records[1].report.error);
        assert!(again[1].report.error.is_some());
    }
}

#[test]
fn pgn_tags_have_only_letters_and_short_values_and_nothing_is_lost() {
    let long = "1.Qe1! \"zugzwang\" é\\ ".repeat(200) + "end";
    let fields = serde_json::json!({
        "fen": "6k1/5ppp/8/8/8/8/8/3RK3 w - -", "moves": "Rd8#",
        "my_col2": "a", "myColTwo": "b", "Оценка": "c", "Remarks": long,
        "RemarksContinued": "own", "Source book": "d",
    });
    let pgn = write(read(fields.to_string()), Format::Pgn);
    for (name, value) in pgn.lines().filter_map(|line| line.strip_prefix('[')?.split_once(' ')) {
        assert!(name.chars().all(|c| c.is_ascii_alphabetic()), "{name}");
        assert!(value.len() <= 255 + r#"""]"#.len(), "{name}");
    }
    let again = read(pgn.clone());
    let meta = &again[0].report.meta;
    assert_eq!([&meta["my_col2"], &meta["myColTwo"], &meta["Оценка"]], ["a", "b", "c"]);
    assert_eq!(meta["Remarks"], long);
    assert_eq!([&meta["RemarksContinued"], &meta["Source book"]], ["own", "d"]);
    assert_eq!(write(again, Format::Pgn), pgn);
}
