//! `keymove encode`.

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use keymove::{
    chess::text::counted,
    encoding::Encoder,
    rating::{Embedder, Kernel, Shard},
};

use crate::{
    args::InputArgs,
    console,
    destination::Destination,
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct EncodeArgs {
    /// A new or empty folder for the shards, or one .safetensors file for everything
    #[arg(short, long, value_name = "FOLDER|FILE")]
    output: PathBuf,

    /// The column, tag or key that holds the known rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,

    /// The puzzles in each shard, at about 2 kB each
    #[arg(long, value_name = "N", default_value = "25000")]
    shard_size: NonZeroUsize,

    /// Give what a head reads: the built-in networks' view of each puzzle
    #[arg(long)]
    for_head: bool,

    /// Take men off each puzzle while its solution stays the same, and leave out those that cannot be thinned
    #[arg(long)]
    thin: bool,

    #[command(flatten)]
    input: InputArgs,
}

fn is_shard(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "safetensors")
}

impl EncodeArgs {
    pub fn run(self) -> Result<Outcome> {
        let (is_one_file, name) = (is_shard(&self.output), self.output.display());
        let mut encoder = Encoder::new(&self.rating_field);
        if self.for_head {
            encoder = encoder.for_head(Embedder::new(Kernel::fastest())?);
        }
        if self.thin {
            encoder = encoder.thinning();
        }
        let mut job = Job::start(&self.input, encoder)?;
        if !is_one_file {
            fs::create_dir_all(&self.output).with_context(|| format!("cannot write {name}"))?;
            // The trainer reads every shard in the folder, so an earlier run's must not stay.
            let has_shards =
                fs::read_dir(&self.output)?.flatten().any(|file| is_shard(&file.path()));
            ensure!(!has_shards, "{name} holds shards already: name another folder");
        }
        let sources: Vec<_> = self.input.paths().collect();
        let (mut shard, mut files, mut puzzles) = (Shard::default(), 0, 0);
        let mut write = |shard: Shard, is_whole| {
            let numbered = self.output.join(format!("shard-{files:05}.safetensors"));
            (files, puzzles) = (files + 1, puzzles + shard.puzzles());
            let path = if is_one_file { &self.output } else { &numbered };
            Destination::open(Some(path), &sources)?.deliver(shard.to_bytes(), is_whole)
        };
        for encoded in job.by_ref() {
            shard.append(encoded.shard);
            if !is_one_file && shard.puzzles() == self.shard_size.get() {
                write(std::mem::take(&mut shard), true)?;
            }
        }
        if shard.puzzles() > 0 {
            write(shard, job.is_whole())?;
        }
        let outcome = job.finish();
        console::note(&format!("{} in {}", counted(puzzles, "puzzle"), counted(files, "shard")));
        Ok(outcome)
    }
}
