//! Killing imports and attempts at random moments. The benchmark uses it too.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use keymove::library::{Library, Register};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Debug, Default)]
pub struct Survived {
    /// The kills of imports, and those of attempts.
    pub kills: [usize; 2],
    /// The same for the commands that had ended well before.
    pub acknowledged: [usize; 2],
}

/// Runs the command, and kills it after `patience`. Gives the time that it took, if it ended first.
fn run(library: &Path, args: &[&str], patience: Duration) -> Option<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keymove"));
    command.args(args).arg("--library").arg(library).stdout(Stdio::null());
    let (mut process, start) = (command.spawn().unwrap(), Instant::now());
    while start.elapsed() < patience && process.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_micros(200));
    }
    _ = process.kill();
    let status = process.wait().unwrap();
    assert!(status.success() || start.elapsed() >= patience, "{args:?}: {status}");
    status.success().then(|| start.elapsed())
}

/// Imports the rows of a CSV of puzzles, `size` at a time, and records attempts at them, until there
/// have been so many kills. After each, the library must be whole and hold all that was acknowledged.
pub fn survive(folder: &Path, table: &str, size: usize, kills: usize) -> Survived {
    let (path, part) = (folder.join("killed.sqlite"), folder.join("part.csv"));
    let (header, rows) = table.split_once('\n').unwrap();
    let rows = Vec::from_iter(rows.lines());
    let mut parts = rows.chunks_exact(size).cycle().enumerate();
    let mut import = |patience| {
        let (number, rows) = parts.next().unwrap();
        fs::write(&part, format!("{header}\n{}", rows.join("\n"))).unwrap();
        let name = format!("part {number}");
        run(&path, &["import", part.to_str().unwrap(), "--collection", &name], patience)
            .map(|time| (name, time))
    };
    let attempt = |count: usize, patience| {
        run(
            &path,
            &["pupil", "record", "Anna", &format!("@{}", 1 + count % size / 2), "--solved"],
            patience,
        )
    };
    let (first, import_time) = import(Duration::MAX).unwrap();
    run(&path, &["pupil", "add", "Anna"], Duration::MAX).unwrap();
    let attempt_time = attempt(0, Duration::MAX).unwrap();
    let (mut collections, mut random) = (vec![first], Pcg64::seed_from_u64(1));
    let mut survived = Survived { acknowledged: [1, 1], ..Survived::default() };
    while survived.kills.iter().sum::<usize>() < kills {
        let kind = usize::from(survived.kills[0] > survived.kills[1]);
        let share = random.random_range(0.1..1.4);
        let has_ended = match kind {
            0 => {
                import(import_time.mul_f64(share)).map(|(name, _)| collections.push(name)).is_some()
            }
            _ => attempt(survived.acknowledged[1], attempt_time.mul_f64(share)).is_some(),
        };
        if has_ended {
            survived.acknowledged[kind] += 1;
            continue;
        }
        survived.kills[kind] += 1;
        let library = Library::open_existing(&path).unwrap();
        library.check().unwrap();
        for collection in library.collections().unwrap() {
            let mut query = keymove::store::Query::default();
            query.collections = vec![collection.name.clone()];
            assert_eq!(
                library.search(&query).unwrap().first(usize::MAX).unwrap().len(),
                collection.puzzles
            );
            assert!(collection.puzzles == size || !collections.contains(&collection.name));
        }
        assert!(collections.iter().all(|name| library.has_collection(name).unwrap()));
        let register = Register::of(&library);
        let recorded = register.history(&register.find("Anna").unwrap()).unwrap().len();
        let [least, spare] = [survived.acknowledged[1], survived.kills[1]];
        assert!((least..=least + spare).contains(&recorded), "{recorded} of {survived:?}");
    }
    survived
}
