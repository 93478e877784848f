//! Worksheets and diagrams.

use std::{fs, path::Path, process::Command};

use crate::{MORPHY, PUZZLES, column, keymove, records};

fn html(flags: &[&str], stdin: &str) -> (String, String) {
    let run = keymove(&[&["sheet", "--format=html", "--model=fast"], flags].concat(), stdin);
    let run = run.succeeded();
    (run.stdout, run.stderr)
}

#[test]
fn a_sheet_rises_in_difficulty_and_reports_a_shortfall() {
    let rated = records(&["rate", PUZZLES, "--model=fast", "--sort=rating", "--reverse"], "");
    let ratings = column(&rated, "/rating/value");
    let place = |page: &str, at: usize| page.find(&format!(">{}<", ratings[at]));
    let (page, _) = html(&[PUZZLES], "");
    assert!((0..10).map(|at| place(&page, at).unwrap()).is_sorted());
    assert_eq!(page.matches("<details").count(), 10);

    let (page, said) = html(&[PUZZLES, "--level=hard", "--count=9"], "");
    assert!(place(&page, 0).is_none() && place(&page, 9).is_some());
    assert!(said.contains("warning") && said.contains('9'), "{said}");
    let (page, _) = html(&[PUZZLES, "--hide-ratings", "--no-solutions"], "");
    assert!(place(&page, 9).is_none() && !page.contains("<details"));
}

#[test]
fn a_sheet_explains_the_mark_of_a_rough_rating_only_where_it_has_one() {
    assert!(html(&["-"], "7k/R7/1R6/8/8/8/8/K7 w - -").0.contains("≈ marks a rough guess"));
    assert!(!html(&[PUZZLES, "--top=2"], "").0.contains('≈'));
}

#[test]
fn mined_puzzles_print_from_a_pipe() {
    let mined = keymove(&["mine", "examples/games.pgn", "--mates-only", "--format=jsonl"], "");
    let (page, _) = html(&["-"], &mined.stdout);
    assert_eq!(page.matches("<details").count(), mined.records().len());
    assert!(page.contains("Anderssen") || page.contains("Morphy"));
}

fn awkward_names() -> String {
    format!("[White \"<script>&\"]\n[Black \"Réti Таль\"]\n[FEN \"{MORPHY}\"]\n\n*")
}

fn write_pdf(path: &Path) {
    let words = ["sheet", "-", "--paper=letter", "-o", path.to_str().unwrap()];
    keymove(&words, &awkward_names()).succeeded();
}

#[test]
fn names_stay_text() {
    let pgn = awkward_names();
    let picture = keymove(&["diagram", "-", "--caption"], &pgn).succeeded().stdout;
    for text in [html(&["-", "--title", "</title><script>"], &pgn).0, picture] {
        assert!(text.contains("&lt;script&gt;&amp;") && !text.contains("<script"));
    }
}

#[test]
fn a_pdf_is_whole_and_has_the_papers_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pdf");
    write_pdf(&path);
    let pdf = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF-") && pdf.trim_end().ends_with("%%EOF"));
    assert!(pdf.contains("[0 0 612 792]"));
}

#[test]
#[ignore = "needs pdftotext"]
fn a_pdfs_names_and_moves_can_be_copied() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pdf");
    write_pdf(&path);
    let text = Command::new("pdftotext").arg(&path).arg("-").output().expect("pdftotext");
    let text = String::from_utf8(text.stdout).unwrap();
    for part in ["<script>&", "Réti Таль", "Ra6"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn an_id_does_not_lead_out_of_the_folder_of_diagrams() {
    let folder = tempfile::tempdir().unwrap();
    let (output, epd) = (folder.path().to_str().unwrap(), format!("{MORPHY} id \"../a\";\n"));
    keymove(&["diagram", "-", "--format=png", "-o", output], &epd.repeat(2)).succeeded();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert!(fs::read(folder.path().join("___a.png")).unwrap().starts_with(b"\x89PNG"));
}
