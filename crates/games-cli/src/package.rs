//! `games GAME package`.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, ensure};
use games_judge::Problem;
use games_parse::counted;

use crate::args::judging::{PackageArgs, SpecName};
use crate::exit::Exit;
use crate::{report, seed, system};

pub fn run<P: Problem>(PackageArgs { folder, spec, seed }: &PackageArgs) -> Result<Exit> {
    let name = folder.display();
    ensure!(!folder.as_os_str().is_empty(), "the folder has no name");
    let is_empty = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        entries => entries.with_context(|| format!("cannot write into {name}"))?.next().is_none(),
    };
    ensure!(is_empty, "{name} is not empty; name a new or empty folder");

    let seed = seed.map_or_else(seed::random, Ok)?;
    let files = games_judge::package::<P>((*spec).into(), seed, &system::search_options())?;
    for (path, text) in &files {
        let path = folder.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    report::note(&format!("wrote {} to {name}", counted(files.len(), "file")));
    report::note(&format!("`--seed {seed}` makes its secret data again; keep that to yourself"));
    report::note(match spec {
        SpecName::Legacy => "for DOMjudge, run `zip -r ../problem.zip .` in that folder",
        SpecName::V2025_09 => {
            "this form is for BAPCtools; DOMjudge and problemtools need the default"
        }
    });
    Ok(Exit::Done)
}
