//! The library, at full size.
//!
//! ```text
//! cargo bench --bench library -- import LIBRARY PUZZLES...   makes LIBRARY, and times a tenth too
//! cargo bench --bench library -- sheet LIBRARY [FLAG...]     the query alone, and the whole sheet
//! cargo bench --bench library -- pages LIBRARY [FLAG...]     what the web app asks, over HTTP
//! cargo bench --bench library -- similar PROBLEMS...
//! cargo bench --bench library -- pupils PUZZLES [PUPILS]
//! cargo bench --bench library -- kills PUZZLES
//! ```

#[path = "../../tests/cli/client.rs"]
mod client;
#[path = "../../tests/cli/kills.rs"]
mod kills;
mod pages;
mod similar;
#[path = "../../tests/cli/simulation.rs"]
mod simulation;
#[path = "../support/mod.rs"]
mod support;

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use keymove::{
    library::{Library, LibraryError, Picker, Register, now},
    report::pupil::Progress,
    store::Query,
};
use simulation::{Solver, train};
use support::{from_root, keymove, read_text, timed};

#[rustfmt::skip]
const EIGHT_THEMES: [&str; 8] =
    ["fork", "pin", "skewer", "discoveredAttack", "deflection", "hangingPiece", "mateIn2", "attraction"];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(support::arguments());
    let paths = |all: &[String]| Vec::from_iter(all.iter().map(from_root));
    match &arguments[..] {
        [what, library, files @ ..] if what == "import" => {
            import(&from_root(library), &paths(files))
        }
        [what, library, flags @ ..] if what == "sheet" => sheet(&from_root(library), flags),
        [what, library, flags @ ..] if what == "pages" => pages::run(&from_root(library), flags),
        [what, files @ ..] if what == "similar" => similar::run(&paths(files)),
        [what, file, count @ ..] if what == "pupils" => {
            pupils(&from_root(file), count.first().map_or(Ok(200), |it| it.parse())?)
        }
        [what, file] if what == "kills" => {
            let survived = kills::survive(
                tempfile::tempdir()?.path(),
                &read_text(&from_root(file))?,
                2000,
                50,
            );
            println!("whole after every kill, of imports and of attempts: {survived:?}");
            Ok(())
        }
        _ => bail!("give import, sheet, pages, similar, pupils or kills, with its files"),
    }
}

/// The median and the greatest of some times, in milliseconds.
fn spread(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let at = |share: f64| 1000.0 * seconds[((seconds.len() - 1) as f64 * share) as usize];
    format!("median {:.1} ms, 99 in 100 within {:.1}, slowest {:.1}", at(0.5), at(0.99), at(1.0))
}

/// Gives how many puzzles were read.
fn timed_import(library: &Path, files: &[PathBuf], flags: &[String]) -> Result<u64> {
    ensure!(!library.exists(), "{} is there already", library.display());
    let mut time = Command::new("time");
    time.args(["-f", "%e s, %M kB of memory", env!("CARGO_BIN_EXE_keymove"), "import"]).args(files);
    time.args(["--collection=all", "--format=json"]).args(flags).arg("--library").arg(library);
    let output = time.output().context("it needs GNU time")?;
    let counts: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let read = ["added", "duplicates"].iter().filter_map(|it| counts[it].as_u64()).sum();
    let (spent, bytes) = (String::from_utf8(output.stderr)?, library.metadata()?.len());
    println!("{read} puzzles: {}, a file of {} MB; {counts}", spent.trim(), bytes / 1_000_000);
    Ok(read)
}

fn import(library: &Path, files: &[PathBuf]) -> Result<()> {
    let tenth = timed_import(library, files, &[])? / 10;
    let folder = tempfile::tempdir_in(library.parent().context("the library has no folder")?)?;
    timed_import(&folder.path().join("tenth.sqlite"), files, &[format!("--top={tenth}")]).map(drop)
}

fn sheet(path: &Path, flags: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (mut queries, mut sheets, mut again) = (Vec::new(), Vec::new(), Vec::new());
    let rare = ["smotheredMate", "underPromotion", "zugzwang", "endgame"];
    let bands = [800..=1100, 1200..=1500, 1800..=2100].into_iter().cycle();
    for (theme, band) in EIGHT_THEMES.into_iter().chain(rare).zip(bands) {
        let mut query = Query::default();
        query.themes = vec![theme.into()];
        query.rating = Some(band.clone());
        let start = Instant::now();
        // As a sheet does: it draws a sample, spreads its twelve over that, and reads them.
        let library = Library::open_existing(path)?;
        let pool = library.search(&query)?.sample(240)?;
        let chosen = library.puzzles(pool.iter().step_by(20).map(|it| it.number), &query)?;
        queries.push(start.elapsed().as_secs_f64());
        ensure!(!chosen.is_empty(), "no {theme} in {band:?}");
        let mut command = keymove("sheet", path);
        command.args([
            "--count=12",
            "--theme",
            theme,
            &format!("--rating={}..{}", band.start(), band.end()),
        ]);
        command.args(flags).arg("-o").arg(folder.path().join("sheet.pdf"));
        sheets.push(timed(&mut command)?.0);
        again.push(timed(&mut command)?.0);
    }
    println!("the query, with opening the file: {}", spread(queries));
    println!("the PDF, with its answers: {}", spread(sheets));
    println!("the same again, whose answers are stored: {}", spread(again));
    let library = Library::open_existing(path)?;
    let register = Register::of(&library);
    let mut picks = Vec::new();
    for rating in (600..2600).step_by(100) {
        let pupil = register.add("Benchmark", None, Some(rating))?;
        let start = Instant::now();
        Picker::for_pupil(&register, &pupil, Query::default(), now())?.sheet(12)?;
        picks.push(start.elapsed().as_secs_f64());
        register.remove("Benchmark")?;
    }
    println!("choosing twelve for a pupil: {}", spread(picks));
    Ok(())
}

fn pupils(file: &Path, count: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("school.sqlite");
    timed(keymove("import", file).arg("--library").arg(&path))?;
    let library = Library::open(path)?;
    let (mut level, mut uneven) = (Vec::new(), Vec::new());
    for at in 0..count {
        let strength = 700.0 + 1600.0 * f64::from(at * 37 % count) / f64::from(count);
        let even = Solver { name: format!("Level {at}"), strength, weakness: None };
        let theme = EIGHT_THEMES[at as usize % 8];
        let weak = Solver { name: format!("Uneven {at}"), strength, weakness: Some(theme) };
        library.at_once(|| {
            level.push((strength, train(&library, &even, at.into(), &[100])?.remove(0)));
            uneven.push((
                strength,
                theme,
                train(&library, &weak, (count + at).into(), &[100, 300])?,
            ));
            Ok::<_, LibraryError>(())
        })?;
    }
    let accuracy = |pupils: Vec<(f64, &(Progress, f64))>| {
        let near = pupils
            .iter()
            .filter(|(truth, it)| (f64::from(it.0.rating.value) - truth).abs() <= 100.0);
        let in_range = pupils.iter().filter(|(_, it)| (0.65..=0.85).contains(&it.1)).count();
        let solved = 100.0 * pupils.iter().map(|(_, it)| it.1).sum::<f64>() / f64::from(count);
        format!(
            "{} of {count} within 100; {solved:.1}% solved, and 65 to 85% by {in_range}",
            near.count()
        )
    };
    println!(
        "level in all themes, after 100: {}",
        accuracy(level.iter().map(|it| (it.0, &it.1)).collect())
    );
    // The mean of the eight themes' strengths.
    let means = uneven.iter().map(|(strength, _, stops)| (strength - 300.0 / 8.0, &stops[0]));
    println!("with one weak theme, after 100: {}", accuracy(means.collect()));
    for (stop, attempts) in [100, 300].into_iter().enumerate() {
        let weakest = |among: fn(&str) -> bool| {
            let is_found = |(_, theme, stops): &&(f64, &str, Vec<(Progress, f64)>)| {
                stops[stop]
                    .0
                    .themes
                    .iter()
                    .find(|it| among(&it.theme))
                    .is_some_and(|it| it.theme == *theme)
            };
            uneven.iter().filter(is_found).count()
        };
        let (of_eight, of_all) = (weakest(|it| EIGHT_THEMES.contains(&it)), weakest(|_| true));
        let is_named = |it: &&(f64, &str, Vec<(Progress, f64)>)| {
            it.2[stop].0.themes.iter().any(|own| own.is_weakness && own.theme == it.1)
        };
        let named = uneven.iter().filter(is_named).count();
        println!(
            "after {attempts}: weakest of the eight for {of_eight}, of all themes for {of_all}; called weak for {named}"
        );
    }
    let wronged =
        level.iter().filter(|it| it.1.0.themes.iter().any(|theme| theme.is_weakness)).count();
    println!("level pupils with a theme that is called weak, after 100: {wronged}");
    Ok(())
}
