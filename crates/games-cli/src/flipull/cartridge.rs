//! `extract` and `seeds`.

use std::io::Read;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use flipull_engine::{Cartridge, Hand, Position};
use flipull_search::{Objective, Ranking, Solution, Stats};
use games_parse::counted;
use serde::Serialize;

use super::route;
use crate::args::cartridge::{ExtractArgs, SeedsArgs};
use crate::args::common::ReportFormat;
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::{interrupt, output, report};

fn read(rom: &Input) -> Result<Cartridge> {
    let mut image = Vec::new();
    // That leaves room for a trainer. What follows the data does not matter.
    let mut source = rom.open()?.take(2 * Cartridge::BYTES as u64);
    source.read_to_end(&mut image).with_context(|| format!("cannot read {}", rom.name()))?;
    Cartridge::new(&image).with_context(|| rom.name())
}

pub fn extract(args: &ExtractArgs) -> Result<Exit> {
    let cartridge = read(&args.rom)?;
    let stage = match args.normal.zip(args.seed) {
        Some((stage, seed)) => cartridge.normal_stage(stage, seed, args.wild),
        None => cartridge.advance_stage(args.advance.context("name a stage")?),
    };
    let text = stage.with_context(|| args.rom.name())?.to_text();
    output::print(&text.context("a stage file cannot hold it")?).map(|()| Exit::Done)
}

pub fn seeds(args: &SeedsArgs) -> Result<Exit> {
    let (started, first_seed) = (Instant::now(), *args.seeds.start());
    let limits = args.work.limits;
    let options = limits.on_one_thread().for_one_case().with_cancel(interrupt::wind_down());
    let cartridge = read(&args.rom)?;
    let stage = cartridge
        .normal_stage(args.stage, first_seed, args.wild)
        .with_context(|| args.rom.name())?;
    let stage = args.frames.apply(args.forbid.apply(stage));
    let mut starts = Vec::with_capacity(args.seeds.len());
    for seed in args.seeds.clone() {
        let pile = cartridge.deal(args.stage, seed, args.wild).with_context(|| args.rom.name())?;
        starts.push(Position::new(pile, Hand::Magic));
    }

    let deals = starts.len();
    let progress = Arc::new(Progress::start("deals", move || Some(deals as u64)));
    let options = options
        .with_objective(Objective::Frames)
        .with_progress(move |stats| progress.reach(stats.settled));
    let Ranking { best, stopped, stats: Stats { settled, expansions, .. }, .. } =
        flipull_search::rank(&stage, &starts, args.top.get(), limits.threads(), &options);
    drop(options);

    for (index, solution) in &best {
        output::print(&line(first_seed + *index as u16, solution, args.format)?)?;
    }
    if args.work.stats {
        let (deals, time) = (counted(settled, "deal"), started.elapsed());
        report::line(&format!("total: {deals}, {expansions} expansions, {time:.1?}"));
    }
    if let Some(reason) = stopped {
        report::note(&format!(
            "stopped by {reason} after {settled} of {deals} deals; these are the best so far, and are unproven"
        ));
        return Ok(Exit::Stopped);
    }
    if best.len() < args.top.get().min(deals) {
        report::note(&format!("{} of {} can be won", best.len(), counted(deals, "deal")));
    }
    Ok(Exit::Done)
}

fn line(seed: u16, solution: &Solution, format: ReportFormat) -> Result<String> {
    #[derive(Serialize)]
    struct Deal {
        seed: u16,
        frames: usize,
        steps: Vec<u8>,
    }
    let (frames, steps) = (solution.frames().context("frames were minimised")?, solution.steps());
    match format {
        ReportFormat::Text => Ok(format!("{seed:#06X} {frames} {}\n", route::screen_rows(steps))),
        ReportFormat::Json => {
            output::json_line(&Deal { seed, frames, steps: route::numbers(steps) })
        }
    }
}
