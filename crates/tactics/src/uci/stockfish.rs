//! What is particular to Stockfish: the names of its files, and the size of its pawn.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
};

use keymove_core::{
    material_value,
    shakmaty::{Chess, Position},
};

/// The inner units in a pawn up to version 15. Lichess's thresholds and the tree's are that old.
const OLD_PAWN: f64 = 208.0;

/// What turns the centipawns of the engine called `name` into those of Stockfish 15. From 15.1 on,
/// a pawn is the score that wins half the games, which each release fits anew (its `src/uci.cpp`).
pub(super) fn scale(name: &str, position: &Chess) -> f64 {
    let by_material = |cubic: [f64; 4]| {
        let men = position.board().iter().map(|(_, man)| f64::from(material_value(man.role)));
        let material = men.sum::<f64>().clamp(17.0, 78.0) / 58.0;
        cubic.into_iter().fold(0.0, |sum, coefficient| sum * material + coefficient)
    };
    let pawn = match version(name) {
        Some(18.0..) => by_material([-72.326, 185.938, -144.589, 416.450]),
        Some(17.1..) => by_material([-13.500, 40.928, -36.828, 386.830]),
        Some(17.0..) => by_material([-37.451, 121.191, -132.788, 420.706]),
        Some(16.1..) => 356.0,
        Some(16.0..) => 328.0,
        Some(15.1..) => 361.0,
        _ => OLD_PAWN,
    };
    pawn / OLD_PAWN
}

/// A development build, `dev-20240301-abc`, counts as the last release before its date.
fn version(name: &str) -> Option<f64> {
    const RELEASES: [(u32, f64); 5] = [
        (20_260_116, 18.0),
        (20_250_329, 17.1),
        (20_240_903, 17.0),
        (20_240_221, 16.1),
        (20_230_624, 16.0),
    ];
    let written = name.strip_prefix("Stockfish ")?.split(' ').next()?;
    let Some(build) = written.strip_prefix("dev-") else {
        // Older development builds are named by a date alone.
        return written.parse().ok().filter(|&number| number < 100.0);
    };
    let date = build.split('-').next()?.parse().unwrap_or(u32::MAX);
    Some(RELEASES.into_iter().find(|&(day, _)| date >= day).map_or(15.1, |(_, number)| number))
}

/// The program in `folder`: the plain name, or else the first that is named as a download is.
pub(super) fn find(folder: &Path) -> Option<PathBuf> {
    const SYSTEMS: [&str; 5] = ["linux", "ubuntu", "windows", "macos", "android"];
    let plain = folder.join(format!("stockfish{EXE_SUFFIX}"));
    if is_program(&plain) {
        return Some(plain);
    }
    let is_download = |name: &str| {
        // A dot would be that of an archive.
        let stem = name.strip_suffix(EXE_SUFFIX).filter(|stem| !stem.contains('.'));
        let system = stem.and_then(|stem| stem.strip_prefix("stockfish-")?.split('-').next());
        system.is_some_and(|system| SYSTEMS.contains(&system))
    };
    let entries = folder.read_dir().ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_download));
    named.map(|entry| entry.path()).filter(|path| is_program(path)).min()
}

fn is_program(path: &Path) -> bool {
    let Ok(found) = path.metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&found) & 0o111 == 0 {
        return false;
    }
    found.is_file()
}

#[test]
fn each_version_has_its_own_pawn() {
    let pawn = |name| (OLD_PAWN * scale(name, &Chess::new())).round();
    for (name, units) in [
        ("Stockfish 15", 208.0),
        ("Stockfish 15.1", 361.0),
        ("Stockfish 16", 328.0),
        ("Stockfish dev-20231202-08cdbca5", 328.0),
        ("Stockfish 16.1", 356.0),
        ("Stockfish 17", 370.0),
        ("Stockfish 17.1", 378.0),
        ("Stockfish 18", 382.0),
        ("Stockfish 130522", 208.0),
        ("Ethereal 16", 208.0),
    ] {
        assert_eq!(pawn(name), units, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_download_is_found_and_its_archive_is_not() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let folder = tempfile::tempdir().unwrap();
    let add = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        Some(path)
    };
    add("stockfish-linux-x86-64-universal.tar");
    add("stockfish-wrapper");
    assert_eq!(find(folder.path()), None);
    for name in ["stockfish-ubuntu-x86-64-avx2", "stockfish"] {
        assert_eq!(add(name), find(folder.path()));
    }
}
