//! The jobs that people wait for: the seed search, Plotting, and the worst cases.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Args, Bench, Measure, data, measure, row};
use crate::conformance::plotting::{self, Expected};
use crate::process::{self, Run};

impl Bench {
    /// The stages have the cartridge's three shapes of pile.
    pub(super) fn seeds(&self, args: &Args) -> Result<()> {
        let Some(rom) = &args.rom else { return Ok(()) };
        let frames = |run: &Run| -> Result<Vec<String>> {
            Ok(run
                .output()?
                .lines()
                .filter_map(|line| Some(line.split(' ').nth(1)?.into()))
                .collect())
        };
        for (shape, stage, wild) in [
            ("5 by 5", 0, ""),
            ("5 by 6", 3, ""),
            ("6 by 6", 7, ""),
            ("5 by 5", 0, " --wild"),
            ("5 by 6", 3, " --wild"),
        ] {
            let yardstick = args.seeds_yardstick.as_ref().map(|command| {
                Run::measured(
                    &mut process::shell(&format!("{command}{wild} '{}' {stage} 10", rom.display())),
                    rom,
                )
            });
            let yardstick = yardstick.transpose()?;
            for threads in [1, 2] {
                let flags = format!("--threads {threads}{wild}");
                let (ours, run) =
                    self.games(&format!("flipull seeds - {stage} --stats {flags}"), rom)?;
                if let Some(yardstick) = &yardstick {
                    ensure!(
                        frames(&run)? == frames(yardstick)?,
                        "the frames of stage {stage} differ"
                    );
                }
                row(
                    &format!("seeds, {shape}, `{flags}`"),
                    ours,
                    yardstick.as_ref().map(|run| ("seed solver", run.time)),
                );
            }
        }
        Ok(())
    }

    pub(super) fn plotting(&self, args: &Args) -> Result<()> {
        let folder = args.plotting.clone().unwrap_or_else(|| data("plotting"));
        let is_big = |instance: &Expected| {
            instance.path.file_name().is_some_and(|name| name.display().to_string().contains("7x7"))
        };
        let (big, others): (Vec<_>, Vec<_>) =
            plotting::expected(&folder)?.into_iter().partition(is_big);
        let baseline = |paths: &[&Path]| {
            let time = |command: &String| -> Result<Duration> {
                paths
                    .iter()
                    .map(|path| Ok(Run::measured(&mut process::shell(command), path)?.time))
                    .sum()
            };
            args.plotting_baseline.as_ref().map(time).transpose()
        };
        let mut ours = Measure::default();
        for instance in big.chunks(1) {
            ours.add(self.instances(instance, "--threads=1")?);
        }
        let all =
            baseline(&big.iter().map(|instance| instance.path.as_path()).collect::<Vec<_>>())?;
        row(
            &format!("{} instances named 7x7, `--threads 1`", big.len()),
            ours,
            all.map(|time| ("baseline", time)),
        );
        if let Some(instance) = big.first() {
            self.two_threads("the first of those", &["plotting".as_ref(), instance.path.as_ref()])?;
        }
        let one = folder.join("plt0_7_7_6_5.param");
        let one = if one.is_file() { baseline(&[&one])? } else { None };
        let ours = self.instances(&others, "--threads=2")?;
        row(
            &format!("the other {}, in one call", others.len()),
            ours,
            one.map(|time| ("baseline on plt0_7_7_6_5", time)),
        );
        Ok(())
    }

    /// One case on two threads, against one thread.
    fn two_threads(&self, name: &str, words: &[&OsStr]) -> Result<()> {
        let mut commands = ["--threads=2", "--threads=1"].map(|threads| {
            let mut command = Command::new(&self.games);
            command.args(words).args(["--stats", threads]);
            command
        });
        let runs = measure(&mut commands, Path::new("/dev/null"))?;
        row(&format!("{name}, `--threads 2`"), runs[0].0, Some(("`--threads 1`", runs[1].0.time)));
        Ok(())
    }

    fn instances(&self, instances: &[Expected], flag: &str) -> Result<Measure> {
        let paths = instances.iter().map(|instance| instance.path.as_os_str());
        let words = ["plotting", "--format=json", "--stats", flag].map(OsStr::new);
        let (ours, run) = self
            .games_with(&Vec::from_iter(words.into_iter().chain(paths)), Path::new("/dev/null"))?;
        let output = run.output()?;
        ensure!(output.lines().count() == instances.len(), "an instance has no answer");
        instances
            .iter()
            .zip(output.lines())
            .try_for_each(|(instance, answer)| instance.judge(answer))?;
        Ok(ours)
    }

    pub(super) fn worst_cases(&self, with_baseline: bool) -> Result<()> {
        self.solve(
            "worst/unsolvable.in",
            &data("worst/unsolvable.in"),
            &["--threads 1"],
            with_baseline,
        )?;
        for name in ["unsolvable-2", "contest", "needle", "long-proof", "climbed", "wildcards"] {
            let file = format!("worst/{name}.in");
            self.solve(&file, &data(&file), &["--threads 1"], false)?;
        }
        let path = data("worst/unsolvable.in");
        self.two_threads("worst/unsolvable.in", &["flipull".as_ref(), path.as_ref()])?;
        let path = data("worst/long-proof.in");
        let words = ["flipull".as_ref(), "--count".as_ref(), path.as_ref()];
        self.two_threads("worst/long-proof.in, `--count`", &words)?;
        for stage in ["worst/frames-unsolvable.in", "worst/frames.in"] {
            row(
                &format!("{stage}, for frames"),
                self.games("flipull --stats --minimize frames", &data(stage))?.0,
                None,
            );
        }
        Ok(())
    }
}
