//! `keymove completions` and `keymove man`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Cli, destination::Destination, job::Outcome};

#[derive(Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

#[derive(Args)]
pub struct ManArgs {
    /// Write a page for every command into FOLDER, such as ~/.local/share/man/man1
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

fn print(text: Vec<u8>) -> Result<Outcome> {
    Destination::open(None, &[])?.deliver(text, true).map(|_| Outcome::AllDone)
}

impl CompletionsArgs {
    pub fn run(self) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "keymove", &mut script);
        print(script)
    }
}

impl ManArgs {
    pub fn run(self) -> Result<Outcome> {
        let Some(folder) = self.output else {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command()).render(&mut page)?;
            return print(page);
        };
        (fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder)))
        .with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(Outcome::AllDone)
    }
}
