//! Popeye's and Olive's files, and the problemists' conventions.

use keymove_core::shakmaty::{Bitboard, Square};
use keymove_formats::{ReadOptions, Record};

use crate::{assert_outcomes, read, read_with};

/// "id: EPD stipulation", or "id: error".
fn stated(records: &[Record]) -> Vec<String> {
    let state = |Record { report, .. }: &Record| match (&report.error, &report.fen) {
        (Some(error), _) => format!("{}: {error}", report.id),
        (_, fen) => {
            let task = report.stipulation.map(|task| task.to_string()).unwrap_or_default();
            format!("{}: {} {task}", report.id, fen.as_ref().unwrap().trim_end_matches(" 0 1"))
        }
    };
    records.iter().map(state).collect()
}

#[test]
fn each_language_and_spelling_gives_the_same_problem() {
    for text in [
        "BeginProblem\nPieces White Kc8 Ra1 Pb6 Sh1\n Black Ka8 Bb8 Pa7b7\nStipulation #2\nEndProblem",
        "anfa\r\nford #2 opti vari verf stei weis kc8 ta1 bb6 sh1 schw ka8 lb8 ba7b7\r\nende",
        "DebutProbleme\nenonce #2\npieces blanc rc8,ta1,pb6,ch1 noir ra8 fb8 pa7b7\nFinProbleme",
        "a title\nbegin\nrem the end is near\nforsyth kbK5pp6/1P38R6S\nstip #2\noption maxtime 10 try",
        "---\nalgebraic:\n  white: [Kc8, Ra1, Pb6, Sh1]\n  black: [Ka8, Bb8, Pa7, Pb7]\nstipulation: \"#2\"",
        "stipulation: #2\nauthors: [!!python/unicode 'M']\nalgebraic:\n  black:\n  - Ka8\n  - Bb8\n  - Pa7\n  - Pb7\n  white: [Kc8, Ra1, Pb6, Sh1]\n  neutral: []\n...\n",
    ] {
        assert_eq!(stated(&read(text)), ["1: kbK5/pp6/1P6/8/8/8/8/R6N w - - #2"], "{text}");
    }
}

#[test]
fn twins_change_the_diagram_as_popeye_does() {
    let text = "begin pieces white ka1 qb3 black kh7 stip h#2
        twin rotate 90
        twin cont mirror a1<-->h1
        twin mirror a1<-->h8
        twin mirror a8<-->h1 stip #3
        twin move b3 c3 exch a1 h7
        twin rem b3 add black sa8b8 subs s b
        twin shift a1 a2 polish
        twin move d4 d5";
    let expected = [
        "1a: 8/7k/8/8/8/1Q6/8/K7 b - - h#2",
        "1b: 1k6/8/8/8/8/8/5Q2/7K b - - h#2",
        "1c: 6k1/8/8/8/8/8/2Q5/K7 b - - h#2",
        "1d: 7K/5Q2/8/8/8/8/8/1k6 b - - h#2",
        "1e: 6k1/8/8/8/8/8/2Q5/K7 w - - #3",
        "1f: 8/7K/8/8/8/2Q5/8/k7 b - - h#2",
        "1g: bb6/7k/8/8/8/8/8/K7 b - - h#2",
        "1h: 7K/8/8/8/1q6/8/k7/8 b - - h#2",
        "1i: the twin \"move d4 d5\" cannot be made: d4 is empty",
    ];
    assert_eq!(stated(&read(text)), expected);
}

#[test]
fn a_zeroposition_is_not_solved_and_a_duplex_is_solved_twice() {
    let expected = ["1a: 7k/8/8/8/8/8/8/1K6 b - - h#2", "1a-duplex: 7k/8/8/8/8/8/8/1K6 w - - h#2"];
    let popeye = "begin\npieces white ka1 black kh8 stip h#2 option duplex zero move a1 b1";
    let olive = "algebraic: {white: [Ka1], black: [Kh8]}\nstipulation: h#2\noptions: [Duplex]\ntwins: {a: Move a1 b1}";
    assert_eq!([popeye, olive].map(|text| stated(&read(text))), [expected; 2]);
}

#[test]
fn stalemates_and_reflex_play_have_their_starters_twins_and_options() {
    let men = "pieces white kb1 qc2 black kg3 rd2";
    let popeye = format!(
        "begin {men} stip h=2\nopti duplex next {men} stip h=2\nopti whitetoplay next \
         {men} stip semi-r#2\ntwin stip =3\ntwin stip s= 2\nend"
    );
    let olive = "algebraic: {white: [Kb1, Qc2], black: [Kg3, Rd2]}\nstipulation: =2\n\
                 twins: {b: Stipulation r#2}";
    let board = "8/8/8/8/8/6k1/2Qr4/1K6";
    let tasks = |text: &str| stated(&read(text)).join(", ").replace(board, "").replace(" - -", "");
    assert_eq!(
        tasks(&popeye),
        "1:  b h=2, 1-duplex:  w h=2, 2:  w h=1.5, 3a:  w semi-r#2, 3b:  w =3, 3c:  w s=2"
    );
    assert_eq!(tasks(&format!("---\n{olive}")), "1a:  w =2, 1b:  w r#2");
    assert_eq!(tasks(&format!("FEN,Stipulation\n{board} w - -,'=2")), "1:  w =2");
}

#[test]
fn what_is_not_orthodox_is_refused_by_name_and_the_rest_is_read() {
    let men = "pieces white ka1 black kh8";
    assert_outcomes(
        &format!(
            "begin\n{men} stip #2 cond circe next\n{men} gd4 stip #2 next\n{men} stip hs#2 next\n\
             {men} neutral pa2 stip #2 next\n{men} stip #2 opti postkey next\n{men} stip #2 opti xyz next\n{men} stip #2"
        ),
        &[
            "2: the fairy condition \"circe\"",
            "3: the fairy piece \"Gd4\"",
            "4: the stipulation \"hs#2\" (help-self play)",
            "5: the fairy colour \"neutral\"",
            "6: the option PostKeyPlay",
            "7: \"xyz\" is not understood",
            "ok",
        ],
    );
    let men = "---\nalgebraic: {white: [Ka1], black: [Kh8]}";
    let bomb: String =
        (1..30).map(|at| format!("k{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    assert_outcomes(
        &format!(
            "{men}\noptions: [SetPlay, Madrasi]\n{men}\nstipulation: +\n{men}\n\nsource: \"a\" b\n\
             {men}\nkeywords: [Vertical cylinder]\n{men}\n{men}\nx: {}\n{men}\nk: &a0 x\n{bomb}",
            "[".repeat(100)
        ),
        &[
            "2: the fairy condition \"Madrasi\"",
            "ok",
            "10: broken YAML",
            "12: the fairy keyword \"Vertical cylinder\"",
            "ok",
            "18: broken YAML",
            "",
        ],
    );
}

#[test]
fn rights_follow_the_convention_only_where_none_are_given() {
    let rights = |text: &str, options: &ReadOptions| {
        let fen = read_with(text, options).remove(0).report.fen.unwrap();
        fen.split(' ').skip(2).take(2).collect::<Vec<_>>().join(" ")
    };
    let (free, loyd) = ("r3k3/2p5/p7/8/8/8/8/4K2R", "r3k3/p1p5/Q3K3/8/8/8/8/8");
    // Friedrich Amelung, 1897: only g7-g5 can have been played.
    let amelung = "7R/7p/5P1k/4PKpP/8/8/8/8";
    let popeye =
        |board: &str, option: &str| format!("begin\nforsyth {board} stip #2 option {option}");
    for (text, expected) in [
        (free.into(), "Kq -"),
        (format!("{free} w - -"), "- -"),
        (popeye(free, "nocastling e1"), "q -"),
        (loyd.into(), "- -"),
        (format!("{loyd} w q -"), "q -"),
        (popeye(amelung, "try"), "- g6"),
        (popeye("7k/8/8/6pP/8/8/8/K7", "try"), "- -"),
        (popeye("7k/8/8/6pP/8/8/8/K7", "enpassant g7g6g5"), "- g6"),
    ] {
        assert_eq!(rights(&text, &ReadOptions::default()), expected, "{text}");
    }
    let mut options = ReadOptions::default();
    (options.castling, options.en_passant) = (Some(Bitboard::from(Square::A8)), Some(None));
    assert_eq!([loyd, amelung].map(|board| rights(board, &options)), ["q -", "- -"]);
}

#[test]
fn olives_last_capture_is_no_fairy_condition_and_a_bare_no_castling_is_reported() {
    let olive = |option: &str| {
        let men = "algebraic:\n  white: [Ke1, Rh1]\n  black: [Ka8]";
        read(format!("---\n{men}\nstipulation: \"#2\"\noptions:\n  - {option}\n")).remove(0).report
    };
    assert_eq!(olive("LastCapture White Pa7").error, None);
    let bare = olive("NoCastling");
    assert!(bare.error.is_none() && bare.warnings.iter().any(|it| it.contains("names no squares")));
}
