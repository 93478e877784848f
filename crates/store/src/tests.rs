use std::{fs, path::PathBuf, thread};

use keymove_core::{
    Coded, Puzzle, PuzzleKey,
    shakmaty::{Chess, Position},
};
use keymove_report::{Holding, KnownRating, RatingBasis, Report, Source, filter::Men};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use crate::{Accession, Library, Query, Shelving, stated_rating, stated_themes};

const THEMES: [&str; 4] = ["fork", "pin", "mateIn2", "short"];
const AUTHORS: [&str; 4] =
    ["Loyd, Sam", "Benkő, Pál", "O'Hara\"; DROP TABLE puzzles; --", "AND OR NOT*"];

fn place() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.sqlite");
    (folder, path)
}

/// Different positions of random games, with random tasks, ratings, themes and authors.
fn puzzles(count: usize) -> Vec<(Puzzle, Report)> {
    let (mut random, mut position, mut all) = (Pcg64::seed_from_u64(1), Chess::new(), Vec::new());
    while all.len() < count {
        let Some(&played) =
            position.legal_moves().choose(&mut random).filter(|_| position.halfmoves() < 20)
        else {
            position = Chess::new();
            continue;
        };
        position.play_unchecked(played);
        let mut puzzle = Puzzle::new(position.clone());
        puzzle.stipulation =
            ["#2", "h#2", "h#2.5", "+", "=", ""].choose(&mut random).unwrap().parse().ok();
        let (mut report, mut stated) = (Report::of(&puzzle), Holding::default());
        report.id = format!("no. {}", all.len());
        report.source = Some(Source::new("a.csv", all.len() as u64));
        report.meta.insert("Author".into(), (*AUTHORS.choose(&mut random).unwrap()).into());
        stated.rating =
            Some(KnownRating::new(random.random_range(400..2600), None, RatingBasis::File));
        stated.themes =
            Some(THEMES.iter().filter(|_| random.random()).map(|&it| it.into()).collect());
        report.library = Some(stated);
        if all.iter().all(|(other, _)| PuzzleKey::of(other) != PuzzleKey::of(&puzzle)) {
            all.push((puzzle, report));
        }
    }
    all
}

fn accessions(puzzles: &[(Puzzle, Report)]) -> Vec<Accession> {
    puzzles
        .iter()
        .map(|(puzzle, report)| Accession::new(puzzle, report, Default::default()))
        .collect()
}

fn numbers(library: &Library, query: &Query) -> Vec<i64> {
    library.search(query).unwrap().first(usize::MAX).unwrap().iter().map(|it| it.number).collect()
}

#[test]
fn the_index_finds_what_reading_every_puzzle_finds() {
    let ((_folder, path), puzzles) = (place(), puzzles(300));
    let (library, mut random, mut found) =
        (Library::open(path).unwrap(), Pcg64::seed_from_u64(2), 0);
    library.shelve(Some("first"), &accessions(&puzzles[..200])).unwrap();
    library.shelve(Some("second"), &accessions(&puzzles[150..])).unwrap();
    for _ in 0..300 {
        let (model, report) = puzzles.choose(&mut random).unwrap();
        let (low, men) =
            (random.random_range(300..2600), model.position().board().occupied().count());
        let (span, mut query) = (random.random_range(0..900), Query::default());
        let mut asks = || random.random_ratio(1, 4);
        query.rating = asks().then_some(low..=low + span);
        query.themes = THEMES[..2].iter().filter(|_| asks()).map(|&it| it.into()).collect();
        query.collections.extend(asks().then(|| "SECOND".into()));
        query.filter.tasks.extend(asks().then(|| model.task()));
        query.filter.men = asks().then_some(men - 1..=men + 2);
        query.filter.material = (asks() && asks()).then(|| Men::on(model.position().board()));
        query.filter.author = asks().then(|| report.meta["Author"].to_uppercase());
        query.filter.text = asks().then(|| "benko".into());
        query.filter.ids.extend((asks() && asks()).then(|| report.id.clone()));
        let suits = |number: &i64| library.puzzle(*number, &query).unwrap().unwrap().suits(&query);
        let expected = Vec::from_iter((1..=300).filter(suits));
        assert_eq!(numbers(&library, &query), expected, "{query:?}");
        found += expected.len();

        let search = library.search(&query).unwrap();
        let mut by_rating = search.first(usize::MAX).unwrap();
        by_rating.sort_by_key(|it| std::cmp::Reverse(it.rating));
        assert_eq!(
            library.extremes(&query, 7, false).unwrap(),
            by_rating[..by_rating.len().min(7)]
        );
        for some in [search.sample(32).unwrap(), search.from_place(0.7, 32).unwrap()] {
            assert_eq!(some.len(), expected.len().min(32));
            assert!(some.iter().all(|it| expected.contains(&it.number)));
        }
    }
    assert!(found > 10_000, "{found}");
}

#[test]
fn a_puzzle_is_stored_once_and_stays_while_any_collection_has_it() {
    let ((_folder, path), mut puzzles) = (place(), puzzles(2));
    let library = Library::open(path).unwrap();
    let shelve =
        |name, puzzles: &[_]| library.shelve(Some(name), &accessions(puzzles)).unwrap()[0].how;
    assert_eq!(shelve("a", &puzzles), Shelving::New);
    assert_eq!(shelve("A", &puzzles), Shelving::Unchanged);
    assert_eq!(shelve("b", &puzzles[..1]), Shelving::NewSource);
    puzzles[0].1.meta.insert("Award".into(), "First Prize".into());
    assert_eq!(shelve("b", &puzzles[..1]), Shelving::Updated);

    assert_eq!(library.rename_collection("a", "B").unwrap_err().code(), "name-taken");
    assert_eq!(library.remove_collection("a").unwrap(), (2, 1));
    let mut query = Query::default();
    query.filter.text = Some("prize".into());
    assert_eq!(
        (numbers(&library, &query), numbers(&library, &Query::default())),
        (vec![1], vec![1])
    );
    assert_eq!(library.collections().unwrap().len(), 1);
    assert_eq!(library.shelve(Some("c"), &accessions(&puzzles)).unwrap()[1].number, 3);
}

#[test]
fn a_full_disk_takes_nothing_that_was_stored() {
    let ((_folder, path), puzzles) = (place(), accessions(&puzzles(300)));
    let library = Library::open(&path).unwrap();
    library.shelve(Some("a"), &puzzles[..10]).unwrap();
    library.db.pragma_update(None, "max_page_count", 1).unwrap();
    assert_eq!(library.shelve(Some("b"), &puzzles).unwrap_err().code(), "disk-full");
    let library = Library::open(&path).unwrap();
    library.check().unwrap();
    assert_eq!(
        (numbers(&library, &Query::default()).len(), library.collections().unwrap().len()),
        (10, 1)
    );
}

#[test]
fn other_files_and_later_versions_are_refused_and_left_as_they_are() {
    let (_folder, path) = place();
    let refusal = || {
        let before = fs::read(&path).unwrap();
        let error = Library::open(&path).unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), before);
        fs::remove_file(&path).unwrap();
        error
    };
    Library::open(&path).unwrap().db.pragma_update(None, "user_version", 99).unwrap();
    assert!(refusal().to_string().contains("version 99, from a later Keymove"));
    rusqlite::Connection::open(&path).unwrap().execute_batch("CREATE TABLE theirs (a)").unwrap();
    assert_eq!(refusal().code(), "not-a-library");
    fs::write(&path, "PuzzleId,FEN,Moves\n".repeat(20)).unwrap();
    assert_eq!(refusal().code(), "not-a-library");
    assert_eq!(Library::open_existing(&path).unwrap_err().code(), "no-library");
}

#[test]
fn damage_is_named_and_does_not_reach_a_backup() {
    let (folder, path) = place();
    let backup = folder.path().join("backup.sqlite");
    let library = Library::open(&path).unwrap();
    library.shelve(Some("a"), &accessions(&puzzles(300))).unwrap();
    library.back_up(&backup, false).unwrap();
    assert_eq!(library.back_up(&backup, false).unwrap_err().code(), "file-exists");
    drop(library);
    let mut bytes = fs::read(&path).unwrap();
    let from = bytes.len() - 5 * 4096;
    bytes[from..].fill(7);
    fs::write(&path, bytes).unwrap();
    let library = Library::open(&path).unwrap();
    assert_eq!(library.check().unwrap_err().code(), "damaged-library");
    assert_eq!(library.back_up(&backup, true).unwrap_err().code(), "damaged-library");
    assert_eq!(numbers(&Library::open(&backup).unwrap(), &Query::default()).len(), 300);
}

#[test]
fn many_may_make_one_library_and_write_to_it_at_once() {
    let ((_folder, path), puzzles) = (place(), accessions(&puzzles(80)));
    thread::scope(|scope| {
        for (at, share) in puzzles.chunks(10).enumerate() {
            let path = &path;
            scope.spawn(move || {
                let library = Library::open(path).unwrap();
                library.shelve(Some("all"), share).unwrap();
                library.back_up(&path.with_extension(at.to_string()), false).unwrap();
            });
        }
    });
    assert_eq!(Library::open(&path).unwrap().collections().unwrap()[0].puzzles, 80);
}

#[test]
fn a_files_own_ratings_and_themes_are_read_as_people_write_them() {
    let fields =
        |name: &str, value: &str| [(name.to_owned(), value.to_owned())].into_iter().collect();
    let rating = |name, value| stated_rating(&fields(name, value)).map(|it| (it.value, it.basis));
    assert_eq!(rating("Puzzle rating", "1,850"), Some((1850, RatingBasis::File)));
    assert_eq!(rating("KeymoveRating", "900"), Some((900, RatingBasis::Network)));
    assert_eq!(
        [rating("Rating", "3"), rating("Rating", "hard"), rating("WhiteElo", "1500")],
        [None; 3]
    );
    let themes = |value| stated_themes(&fields("Themes", value)).map(|it| it.join(" "));
    assert_eq!(themes("Discovered attack, Pins; spoon").as_deref(), Some("discoveredAttack pin"));
    assert_eq!(themes("short newTheme fork").as_deref(), Some("fork short"));
    assert_eq!(themes("week one"), None);
}
