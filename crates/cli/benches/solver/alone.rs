//! What is measured without Popeye.

use std::path::Path;

use anyhow::{Context, Result};
use rand::{SeedableRng, seq::IndexedRandom};

use crate::{
    command, directmates, long, read, solve,
    support::{peak_memory, popeye::Problem},
};

pub fn first_keys(folder: &Path) -> Result<()> {
    let mut long = directmates(&read(folder, "matetrack.epd")?);
    long.retain(|(_, task)| ["#6", "#7", "#8"].contains(&task.as_str()));
    let sample: Vec<&Problem> =
        long.choose_multiple(&mut rand_pcg::Pcg64::seed_from_u64(1), 100).collect();
    let (seconds, records) = solve(&sample, "--first-key --time-limit 10 --threads 1")?;
    let solved = records.iter().filter(|record| record["solution"]["keys"][0].is_string()).count();
    println!(
        "first key within 10 s: {solved} of {} mates in 6 to 8, in {seconds:.0} s in all",
        sample.len()
    );
    Ok(())
}

/// For each genre, its slowest problem of one length is set as a longer one.
pub fn cores_and_memory(folder: &Path) -> Result<()> {
    let mut problems = directmates(&read(folder, "yacpdb.epd")?);
    problems.extend(long::other_stipulations(folder)?);
    problems.extend(long::helpmates(folder)?);
    for (task, longer) in
        [("#5", "#6"), ("h#7", "h#9"), ("h=5", "h=5"), ("s#5", "s#6"), ("r#3", "r#5")]
    {
        let set: Vec<_> = problems.iter().filter(|(_, other)| other == task).collect();
        let (_, records) = solve(&set, "--keys-only --stats --threads 1")?;
        let nodes = |&at: &usize| records[at]["solution"]["stats"]["nodes"].as_u64();
        let slowest = (0..set.len()).max_by_key(nodes).context("the set is empty")?;
        let hard = (set[slowest].0.clone(), longer.into());
        let flags = "--keys-only --time-limit 60";
        let (one, _) = solve(&[&hard], &format!("{flags} --threads 1"))?;
        let (two, _) = solve(&[&hard], &format!("{flags} --threads 2"))?;
        print!("{longer}: {one:.2} s on one thread, {two:.2} s on two ({:.2}x); memory", one / two);
        for megabytes in [1, 16, 128] {
            let flags = format!("--keys-only --time-limit 5 --threads 2 --hash {megabytes}");
            print!("  {} with --hash {megabytes}", peak_memory(&command(&[&hard], &flags)?.0));
        }
        println!();
    }
    Ok(())
}
