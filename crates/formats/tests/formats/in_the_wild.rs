//! Puzzles as people have them: each kind of file in several spellings.

use keymove_core::{notation, shakmaty::Position};
use keymove_formats::{Encoding, Input, ReadOptions, Reader, Record};
use keymove_report::LineSource;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{read, read_with};

/// White mates by Qe8+ Rxe8 Rxe8#.
const MATE: &str = "2r3k1/5ppp/8/4Q3/8/8/5PPP/4R1K1 w - - 0 1";
const MATE_LINE: &str = "Qe8+ Rxe8 Rxe8#";
/// After ...Rc8, White wins it by Ne7+ Kh8 Nxc8.
const FORK: &str = "3r2k1/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1";
const AFTER: &str = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 1 2";
const LEGAL: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1";

fn filled(template: &str) -> String {
    let board = MATE.split(' ').next().unwrap();
    [("<MATE>", MATE), ("<BOARD>", board), ("<FORK>", FORK), ("<AFTER>", AFTER), ("<LEGAL>", LEGAL)]
        .iter()
        .fold(template.into(), |text: String, (name, value)| text.replace(name, value))
}

/// The set-up move in brackets, the line, and the codes of the warnings; or the error's code.
fn gist(record: &Record) -> String {
    let Some(puzzle) = record.puzzle() else { return record.report.error_code.clone().unwrap() };
    let setup = puzzle.setup().map(|it| format!("({})", notation::san(&it.before, it.played)));
    let line =
        puzzle.positions().into_iter().zip(puzzle.line()).map(|(at, &it)| notation::san(&at, it));
    let codes = record.report.warning_codes.iter().map(|it| format!("!{it}"));
    Vec::from_iter(setup.into_iter().chain(line).chain(codes)).join(" ")
}

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(text, wanted)| {
        (text, wanted, Vec::from_iter(read(filled(text)).iter().map(gist)).join(" | "))
    });
    let wrong = Vec::from_iter(found.filter(|(_, wanted, found)| *wanted != found));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_each(wanted: &str, texts: &[&str]) {
    assert_all(&Vec::from_iter(texts.iter().map(|&text| (text, wanted))));
}

fn gist_with(text: &str, set: impl Fn(&mut ReadOptions)) -> String {
    let mut options = ReadOptions::default();
    set(&mut options);
    gist(&read_with(filled(text), &options)[0])
}

#[test]
fn the_solution_is_found_under_any_usual_name_and_in_any_form() {
    assert_each(
        MATE_LINE,
        &[
            r#"{"fen": "<MATE>", "line": "e5e8 c8e8 e1e8"}"#,
            r#"{"fen": "<MATE>", "Answer": ["Qe8+", "Rxe8", "Rxe8#"]}"#,
            r#"{"fen": "<MATE>", "best_move": "Qe8+", "continuation": "1. Qe8+ Rxe8 2. Rxe8#"}"#,
            r#"{"fen": "<MATE>", "moves": 2, "solution": [{"from": "e5", "to": "e8"}, {"san": "Rxe8"}, {"uci": "e1e8"}]}"#,
            r#"{"fen": "<MATE>", "pgn": "[Result \"*\"]\r\n[FEN \"<MATE>\"]\r\n\r\n1. Qe8+ Rxe8 2. Rxe8#\r\n*"}"#,
            r#"{"fen": "<MATE>", "PGN": "1. Qe8+ {only so} Rxe8 2. Rxe8# 1-0"}"#,
            r#"{"title": "Daily", "pgn": "[FEN \"<MATE>\"]\n1. Qe8+ Rxe8 2. Rxe8#"}"#,
            "[FEN \"<MATE>\"]\n[Solution \"1.Qe8+ Rxe8 2.Rxe8#\"]\n*",
            "[Answer \"e5e8 c8e8 e1e8\"]\n[FEN \"<MATE>\"]\n",
            "<MATE> solution \"Qe8+ Rxe8 Rxe8#\";",
            "id,fen,moves,solution\n1,<MATE>,2,Qe8+ Rxe8 Rxe8#",
            "FEN;Moves;Lösung\n<MATE>;mate in 2;De8+ Txe8 Txe8#",
            "fen,answer\n<MATE>,\"1. Qe8+! {a sacrifice} (1. Qe7 h6) Rxe8 2. Rxe8# 1-0\"",
            "fen,solution\n<MATE>,{White mates.} 1.Qe8+ $1 Rxe8 2.Rxe8#",
        ],
    );
    assert_eq!(read(filled("<MATE> pv Qe8+;"))[0].report.line_source, Some(LineSource::Given));
}

#[test]
fn a_field_that_is_passed_over_is_named_and_can_be_chosen() {
    let rivals = "fen,moves,solution\n<MATE>,Qe7,Qe8+ Rxe8 Rxe8#";
    assert_all(&[
        ("fen,played,best\n<MATE>,Qe7,Qe8+", "Qe8+ !unused-field !only-best-move"),
        ("fen,Best move,Your move\n<MATE>,e5e8,e5e7", "Qe8+ !unused-field !only-best-move"),
        ("fen,blunder\n<MATE>,Qe7", "!unused-field"),
        (r#"{"fen": "<MATE>", "zet": "Qe8+"}"#, "!unused-field"),
        (r#"{"fen": "<MATE>", "answer": "give up the queen"}"#, "!unused-field"),
        (r#"{"fen": "<MATE>", "answer": "Qh8"}"#, "illegal-move"),
        (r#"{"fen": "<MATE>", "pgn": "1. e4 e5 2. Nf3"}"#, ""),
        (rivals, "Qe8+ Rxe8 Rxe8# !two-solutions"),
        ("[FEN \"<MATE>\"]\n[Solution \"Qe7\"]\n1. Qe8+ *", "Qe8+ !two-solutions"),
        ("<MATE> am Qe7; pv Qe7;", "Qe7 !avoided-move"),
    ]);
    let chosen = |name: &str| gist_with(rivals, |it| it.moves_field = Some(name.into()));
    assert_eq!(["Moves", "solution", "other"].map(chosen), ["Qe7", MATE_LINE, "no-field"]);
    assert_eq!(read(filled(rivals))[0].report.meta["moves"], "Qe7");
}

#[test]
fn a_move_to_avoid_is_never_made_the_line() {
    let mut record = read(filled("<MATE> am Qe7 Qd6;")).remove(0);
    let played = |text| {
        keymove_core::parse_line(&record.puzzle().unwrap().position().clone(), text).unwrap()
    };
    let (avoided, other) = (played("Qd6"), played("Qe8+"));
    record.extend_line(&avoided).unwrap();
    assert_eq!(gist(&record), "!avoided-move");
    record.extend_line(&other).unwrap();
    assert_eq!(record.report.line_source, Some(LineSource::Found));
}

#[test]
fn the_solver_is_told_from_all_the_evidence() {
    assert_each(
        "(Rc8) Ne7+ Kh8 Nxc8",
        &[
            "[Result \"1-0\"]\n[FEN \"<FORK>\"]\n1... Rc8 2. Ne7+ Kh8 3. Nxc8 1-0",
            "[FEN \"<FORK>\"]\n1... Rc8 2. Ne7+ Kh8 3. Nxc8 *",
            "[Site \"https://lichess.org/training/a\"]\n[FEN \"<FORK>\"]\nRc8 Ne7+ Kh8 Nxc8",
            r#"{"fen": "<FORK>", "moves": "d8c8 d5e7 g8h8 e7c8", "color": "white"}"#,
        ],
    );
    assert_all(&[
        ("[PuzzleThemes \"x\"]\n[FEN \"<FORK>\"]\nRc8 h3 *", "(Rc8) h3"),
        ("[Orientation \"white\"]\n[FEN \"<FORK>\"]\nRc8 h3 *", "(Rc8) h3"),
        ("[FEN \"<FORK>\"]\nRc8 h3 1:0", "(Rc8) h3"),
        ("[FEN \"<MATE>\"]\nQxg7+ Kxg7 *", "Qxg7+ Kxg7"),
        ("fen,solution\n<AFTER>,Ne7+ Kh8 Nxc8 h6", "Ne7+ Kh8 Nxc8 h6 !no-setup-move"),
        ("fen,moves\n<AFTER>,d5e7 g8h8 e7c8 h7h6", "Ne7+ Kh8 Nxc8 h6 !no-setup-move"),
        ("fen,side,moves\n<AFTER>,White,h3 h6", "h3 h6 !no-setup-move"),
        (
            "[Result \"0-1\"]\n[FEN \"<AFTER>\"]\nNe7+ Kh8 Nxc8 h6 0-1",
            "Ne7+ Kh8 Nxc8 h6 !solver-in-doubt",
        ),
        ("fen,side,moves\n<AFTER>,Black,Ne7+", "Ne7+ !solver-in-doubt"),
    ]);
    assert_each(
        "Rc1",
        &[
            "[FEN \"<MATE>\"]\n1. -- Rc1 *",
            "[FEN \"<MATE>\"]\n1. Z0 Rc1",
            "fen,moves\n<MATE>,0000 c8c1",
            "fen,side,solution\n<BOARD>,Black,Rc1",
            "FEN;To move;Moves\n<BOARD>;b;Rc1",
            r#"{"fen": "<BOARD>", "title": "Black to play", "moves": "Rc1"}"#,
        ],
    );
}

#[test]
fn a_training_question_starts_the_puzzle() {
    let asked = r#"<LEGAL> {[%tqu "En","Mate!","","","c4f7","",10]}"#;
    assert_all(&[
        (&format!("[Event \"a\"]\n{asked} Bxf7+ Ke7 Nd5# 1-0"), "(Bxd1) Bxf7+ Ke7 Nd5#"),
        (&format!("[Event \"a\"]\n{asked} Kxd1 dxe5 *"), "(Bxd1) Bxf7+"),
        (
            "[FEN \"<FORK>\"]\nRc8 {Now? [%tqu \"De\",\"?\"]} Ne7+ Kh8 Nxc8 h6 *",
            "(Rc8) Ne7+ Kh8 Nxc8",
        ),
    ]);
}

#[test]
fn piece_letters_are_those_of_the_language_in_which_the_line_is_legal() {
    for line in [
        "Cе7+ Rh8 Cxc8",
        "Pe7+ Kh8 Pxc8",
        "He7+ Kh8 Hxc8",
        "Je7+ Kh8 Jxc8",
        "Re7+ Kh8 Rxc8",
        "Кe7+ Крh8 К:с8",
        "Ae7+ Şh8 Axc8",
    ] {
        assert_all(&[(&format!("[FEN \"<AFTER>\"]\n{line} *"), "Ne7+ Kh8 Nxc8")]);
    }
    let two_ways = "[FEN \"7k/8/8/8/8/2N5/4P3/K7 w - -\"]\nPe4 *\n";
    assert_all(&[
        ("fen,line\n<MATE>,Ve8+ Bxe8 Bxe8#", MATE_LINE),
        // Alone, the first is a rook's move. The second shows that R is the king.
        ("<MATE> pv Rf1;\n<AFTER> pv Ce7+ Rh8;", "Kf1 | Ne7+ Kh8"),
        ("<MATE> pv Rf1;\n<AFTER> pv Ne7+;", "Rf1 | Ne7+"),
        ("<MATE> pv De8+;\n<MATE> pv Qe8+;\n<MATE> pv Rf1;", "Qe8+ | Qe8+ | Rf1"),
        // A wrong English move is not saved by making it a king's.
        ("<MATE> pv Rh1;", "illegal-move"),
        (two_ways, "ambiguous-language"),
        ("[FEN \"<MATE>\"]\nQe8# *", "Qe8+ !false-sign"),
        ("fen,moves\n<MATE>,Qe7+", "Qe7 !false-sign"),
    ]);
    let chosen = |name: &str| gist_with(two_ways, |it| it.language = name.parse().ok());
    assert_eq!(["Dutch", "en"].map(chosen), ["Ne4", "e4"]);
    let annotated = read(filled("[FEN \"<AFTER>\"]\nCe7+ Rh8 (2... Rf8 {Cuidado} 3.Cxc8) Cxc8"));
    assert_eq!(annotated[0].asides()[0].moves, ["Kf8", "Nxc8"]);
}

#[test]
fn marks_wrappers_and_careless_tags_are_read_past() {
    assert_each(
        MATE_LINE,
        &[
            "[FEN \"<MATE>\"]\n1. Qe8+ D Rxe8□ [#] 2. Rxe8 mate 1:0",
            "[FEN \"<MATE>\"]\n1.Qe5-e8+ (D) Rc8:e8 2.Re1:e8#1-0",
            "[FEN \"<MATE>\"]\n1.Qe8+Rxe82.Rxe8#",
            "{\nWeek 3\n}\n[FEN \"<MATE>\"]\nQe8+ Rxe8 Rxe8#",
            "Dear all (see [below],\n1. Solve these.\n\n[FEN \"<MATE>\"]\nQe8+ Rxe8 Rxe8#",
            "[pgn]\n[FEN \"<MATE>\"]\nQe8+ Rxe8 Rxe8#\n[/pgn]\nThanks [Ed.] :)",
            "[PGN height=300][FEN \"<MATE>\"] Qe8+ Rxe8 Rxe8# 1-0[/PGN]",
            "<p>Look:</p>\n<pre>[FEN \"<MATE>\"]<br>\nQe8+ Rxe8 Rxe8#</pre>",
            "```pgn\n[FEN \"<MATE>\"]\nQe8+ Rxe8 Rxe8#\n```\nEnjoy",
            "[Event Practice]\n[FEN <MATE>]\n\nQe8+ Rxe8 Rxe8#",
            "[FEN '<MATE>']\nQe8+ Rxe8 Rxe8#",
        ],
    );
    let passant = "[FEN \"k7/8/8/3pP3/8/8/8/K6B w - d6 0 1\"]\n1. exd6";
    assert_each(
        "exd6+",
        &[" e.p.+ *", "e.p.+", " ep+ 1-0"]
            .map(|it| format!("{passant}{it}"))
            .each_ref()
            .map(String::as_str),
    );
}

#[test]
fn json_is_read_in_any_container() {
    let record = r#"{"fen": "<MATE>", "moves": ["e5e8"], "tags": [{"name": "]}\""}]}"#;
    let containers = [
        "[@,@]",
        "```json\n// week [3]\n[@,@]\n```\n",
        "[\n  @,\n  @\n]\n",
        "{ \"problems\":\n[\n@,\n@\n]\n}",
        r#"{"authors": [{"name": "a"}], "data": {"puzzles": [@, @]}, "count": 2}"#,
        "{\n\"a\": @,\n\"b\": @\n}",
        r#"{"a": @, "b": @}"#,
    ];
    assert_each(
        "Qe8+ | Qe8+",
        &containers.map(|it| it.replace('@', record)).each_ref().map(String::as_str),
    );
    let api = r#"{"game": {"pgn": "<LEGAL>"}, "puzzle": {"id": "a", "solution": ["c4f7", "e8e7", "c3d5"]}}"#;
    assert_each(
        "(Bxd1) Bxf7+ Ke7 Nd5#",
        &[api, &api.replace(", ", ",\n  "), &format!("{{\"puzzles\": [{api}]}}")],
    );
    assert_all(&[
        ("[\"<MATE>\", \"<AFTER>\"]", " | "),
        (
            &format!("[{record},\n{{\"fen\": 1 2}},\n{record},\n{{\"fen\""),
            "Qe8+ | malformed-record | Qe8+ | broken-off",
        ),
        (&format!("[{{\"a\":{}", "[".repeat(200)), "past-limit"),
    ]);
}

#[test]
fn a_games_export_is_the_game() {
    let lichess = r#"{"id": "abc", "players": {"white": {"user": {"name": "A"}, "rating": 1500}, "black": {"aiLevel": 2}},
        "winner": "white", "moves": "<LEGAL>", "analysis": [{"eval": 20}, {"mate": -3}]}"#;
    let in_pgn = r#"{"games": [{"white": {"username": "A"}, "black": {}, "fen": "<MATE>", "pgn": "[White \"A\"]\n[Result \"1-0\"]\n<LEGAL> 1-0"}]}"#;
    for text in [&lichess.replace('\n', ""), &format!("[{lichess}]"), in_pgn] {
        let record = read(filled(text)).remove(0);
        assert_eq!(record.game().unwrap().moves().len(), 10);
        assert_eq!([&record.report.meta["White"], &record.report.meta["Result"]], ["A", "1-0"]);
    }
    assert_eq!(read(filled(lichess))[0].evaluations()[&2], "#-3");
}

#[test]
fn lists_and_addresses_are_read() {
    for text in [
        "A v B, Town, 1901\n<MATE>\n1. Qe8+ Rxe8\n2. Rxe8#\n\n\nSecond\n<AFTER>\n2. Ne7+\n",
        "A v B, Town, 1901\nFEN: <MATE>\nSolution: Qe8+ Rxe8 Rxe8#\nSecond\nFEN: <AFTER>\nSolution: Ne7+",
        "<MATE>|A v B, Town, 1901|1.Qe8+ (1.Qe7) Rxe8 2.Rxe8#\n<AFTER>|Second|Ne7+|[Event \"a\"] 1.e4",
    ] {
        let records = read(filled(text));
        let found = records.iter().map(|it| format!("{}: {}", it.report.meta["Title"], gist(it)));
        assert_eq!(Vec::from_iter(found), ["A v B, Town, 1901: Qe8+ Rxe8 Rxe8#", "Second: Ne7+"]);
    }
    for text in [
        format!("https://lichess.org/analysis/standard/{}", FORK.replace(' ', "_")),
        format!(
            "www.chess.com/analysis?fen={}&flip=true",
            FORK.replace('/', "%2F").replace(' ', "+")
        ),
        format!("name,link\nx,https://lichess.org/editor/{}?color=white", FORK.replace(' ', "%20")),
    ] {
        let records = read(text);
        let position = records[0].puzzle().unwrap().position();
        assert!(notation::fen(position) == FORK && position.turn().is_black());
    }
}

#[test]
fn the_encoding_is_told_from_the_text_unless_it_is_given() {
    for (label, name) in [
        ("windows-1251", "Иванов, Пётр Сергеевич"),
        ("koi8-r", "Смирнова, Анна Петровна"),
        ("windows-1250", "Dvořák, Jiří"),
        ("iso-8859-2", "Świątek, Małgorzata"),
        ("utf-8", "Świątek, Пётр"),
    ] {
        let text = filled(&format!("[White \"{name}\"]\n[FEN \"<MATE>\"]\nQe8+"));
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        assert_eq!(read(encoding.encode(&text).0)[0].report.meta["White"], name);
    }
    let bytes = Vec::from_iter(MATE.encode_utf16().flat_map(u16::to_be_bytes));
    let reader =
        Reader::open_as(Input::text("x", bytes), Encoding::named("utf-16be"), Default::default());
    let record = reader.unwrap().next().unwrap().unwrap().check(&ReadOptions::default());
    assert_eq!(record.report.fen.unwrap(), MATE);
}

#[test]
fn olive_is_read_as_its_own_program_means_it() {
    let task = |keys: &str| {
        let men = "algebraic:\n  white: [Ke1, Rh1, Sb1, Pa2]\n  black: [Kb8, Pa7]\n";
        let tasks = read(format!("{men}{keys}")).into_iter().map(|record| {
            let (fen, report) = (record.report.fen.clone().unwrap(), record.report);
            let rights = Vec::from_iter(fen.split(' ').skip(1).take(2)).join(" ");
            format!(
                "{} {rights} {}",
                report.stipulation.unwrap(),
                report.intended_solutions.unwrap_or(0)
            )
        });
        Vec::from_iter(tasks).join(" | ")
    };
    for (keys, wanted) in [
        ("stipulation: h#2", "h#2 b K 1"),
        ("stipulation: h#2|intended-solutions: 2.1.1.1", "h#2 b K 2"),
        ("stipulation: h#2|intended-solutions: 0.2.1.1", "h#1.5 w K 2"),
        ("stipulation: h#3|intended-solutions: '0.1.3'", "h#2.5 w K 3"),
        ("stipulation: '#2 vv'", "#2 w K 0"),
        ("stipulation: 's#3*v'", "s#3 w K 0"),
        ("stipulation: '#2 by Black'", "#2 b K 0"),
        ("stipulation: '#3 v, Black to move'", "#3 b K 0"),
        ("stipulation: '#2'|keywords: [Cantcastler]", "#2 w - 0"),
        ("stipulation: '#2'|solution: 1.0-0 !|keywords: [Cantcastler]", "#2 w K 0"),
        ("stipulation: '#2'|solution: 1.0-0?|keywords: [Cantcastler]", "#2 w - 0"),
        ("stipulation: '#2'|twins: {b: Move a2 b2}|keywords: [Cantcastler]", "#2 w K 0 | #2 w K 0"),
    ] {
        assert_eq!(task(&keys.replace('|', "\n")), wanted, "{keys}");
    }
}

const TO_DAMAGE: [&str; 8] = [
    "```\n{\"all\": [{\"fen\": \"<MATE>\", \"line\": [\"De8+\"]},\n\"<FORK>\"]}",
    r#"{"game": {"pgn": "<LEGAL>"}, "puzzle": {"solution": ["c4f7"]}}"#,
    r#"{"players": {"white": {}}, "moves": "<LEGAL>", "clocks": [1], "analysis": [{"eval": 2}]}"#,
    "Title\n1. <MATE>\nSolution: 1.Ф:e8+Лxe8 (1...h6 {é})\nNext\nhttp://a.b/<FORK>",
    "<MATE>|Title|1.Qe8+ (1.Qe7)|[Event \"a\"] 1.e4",
    "[pgn][Event a]<br>\n<LEGAL> {[%tqu \"En\",\"c4f7\"]} Bxf7+□ Ke7Nd5#1:0[/pgn]",
    "fen,side,played,best,moves\n<BOARD>,Black,-- Rc1,Tc1 (Td8),2",
    "algebraic: {white: [Ke1, Rh1], black: [Kb8]}\nstipulation: h#2 v\nintended-solutions: 0.2\nsolution: a) 1.0-0\nkeywords: [Cantcastler]",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_gives_records_or_an_error(
        sample in select(&TO_DAMAGE[..]),
        splices in vec((any::<Index>(), 0..6_usize, r#"[\[\]{}()<>"|,:.#+=`é□Ф0-9a-hKRPO \n-]{0,3}"#), 1..5),
    ) {
        let mut bytes = filled(sample).into_bytes();
        for (at, length, new) in splices {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), new.into_bytes());
        }
        for entry in Reader::open(Input::text("x", bytes)).into_iter().flatten().flatten() {
            let record = entry.check(&ReadOptions::default());
            prop_assert!(record.puzzle().is_some() != record.report.error.is_some());
            prop_assert!(record.asides().len() < 9);
        }
    }
}

#[test]
fn a_solution_may_be_nested_scattered_or_in_a_comment() {
    assert_each(
        MATE_LINE,
        &[
            r#"{"fen": "<MATE>", "solution": {"moves": ["e5e8", "c8e8", "e1e8"]}}"#,
            r#"{"fen": "<MATE>", "solution": {"san": "Qe8+ Rxe8 Rxe8#", "depth": 3}}"#,
            r#"{"fen": "<MATE>", "lines": {"e5e8": {"c8e8": {"e1e8": "win"}}}}"#,
            r#"{"fen": "<MATE>", "lines": {"h2h3": "retry", "e5e8": {"c8e8": {"e1e8": "win"}}}}"#,
            "fen,move1,move2,move3\n<MATE>,Qe8+,Rxe8,Rxe8#",
            "fen;Ply 1;Ply 2;Ply 3;Ply 4\n<MATE>;e5e8;c8e8;e1e8;",
            "[FEN \"<MATE>\"]\n\n{White wins. Solution: 1.Qe8+ Rxe8 2.Rxe8# and so on} *",
            "<BOARD> w - - c0 \"answer: Qe8+ Rxe8 Rxe8#\";",
            "https://example.org/?fen=<BOARD>_w_-_-&moves=e5e8+c8e8%2Ce1e8",
            "[FEN \"<MATE>\"]\n\n1. Qe8+N Rxe8™ 2. Rxe8# *",
        ],
    );
    assert_all(&[
        ("fen,from,to\n<MATE>,e5,e8", "Qe8+"),
        ("[FEN \"<MATE>\"]\n\n{White to play. 1.Qe8+! wins} *", "!move-in-comment"),
    ]);
}

#[test]
fn the_move_that_was_played_is_not_the_solution_under_any_name() {
    for names in ["my_move,better", "Gespielt,Besser", "jugada,mejor", "move_san,best_san"] {
        let found = read(filled(&format!("fen,{names}\n<MATE>,h3,Qe8+\n<MATE>,h3,")));
        assert!(gist(&found[0]).starts_with("Qe8+"), "{names}");
        assert!(found[1].puzzle().unwrap().line().is_empty(), "{names}");
    }
    assert_each(
        "h3 !starts-with-mistake",
        &["[FEN \"<MATE>\"]\n\n1. h3? (1. Qe8+! Rxe8 2. Rxe8#) *", "fen,moves\n<MATE>,h3??"],
    );
}

#[test]
fn marks_checks_and_fields_tell_who_solves() {
    assert_each(
        "(Rc8) Ne7+ Kh8 Nxc8",
        &[
            "fen,last_move,solution\n<FORK>,Rc8,Ne7+ Kh8 Nxc8",
            r#"{"fenBefore": "<FORK>", "blunderMove": "Rc8", "forcedLine": ["Ne7+", "Kh8", "Nxc8"]}"#,
        ],
    );
    assert_each(
        "Ne7+ Kh8 !no-setup-move",
        &["fen,solution\n<AFTER>,2.Ne7+ Kh8", "fen,best line\n<AFTER>,Ne7+! Kh8"],
    );
    assert_all(&[
        ("[FEN \"<FORK>\"]\n\n1... Rc8? 2. Ne7+ Kh8 3. Nxc8 h6 *", "(Rc8) Ne7+ Kh8 Nxc8 h6"),
        ("[FEN \"<FORK>\"]\n\n1... Rc8?? 2. Ne7+ *", "(Rc8) Ne7+"),
    ]);
    assert_each(
        "h6",
        &[
            "fen,solution\n<BOARD>,1...h6",
            "fen,stm,solution\n<BOARD>,b,h6",
            "fen,Trait,solution\n<BOARD>,Noirs,h6",
            r#"{"fen": "<BOARD>", "whiteToMove": false, "solution": "h6"}"#,
        ],
    );
}
