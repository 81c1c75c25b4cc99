//! Judging an output by the reference rules.

use std::str::SplitWhitespace;

use anyhow::{Context, Result, ensure};

use crate::reference::{Game, flipull};

/// Colorville has one right text. Flipull has many, so its steps are replayed and counted.
pub fn judge(input: &str, output: &str, answer: &str, play_out: bool) -> Result<()> {
    if Game::of_answers(answer) == Some(Game::Colorville) {
        let mut found = output.lines().map(str::trim_end);
        for (game, right) in (1..).zip(answer.trim_end().lines().map(str::trim_end)) {
            ensure!(found.next() == Some(right), "game {game} is not `{right}`");
        }
        ensure!(found.all(str::is_empty), "extra text after the last game");
        return Ok(());
    }
    let (mut found, mut right) = (output.split_whitespace(), answer.split_whitespace());
    for (number, case) in (1..).zip(flipull::parse(input, play_out)?) {
        let mut judge_case = || {
            let best = claim(&mut right, number, &case.name).context("in the answer file")?;
            let steps = claim(&mut found, number, &case.name)?;
            steps.as_ref().map(|steps| case.replay(steps)).transpose()?;
            let [count, best] =
                [steps, best].map(|steps| steps.map_or(-1, |steps| steps.len() as isize));
            ensure!(count == best, "the count is {count}, not {best}");
            Ok(())
        };
        judge_case().with_context(|| format!("case {number}"))?;
    }
    ensure!(found.next().is_none(), "extra text after the last case");
    Ok(())
}

/// The steps of the next answer, or `None` for `-1`.
fn claim(words: &mut SplitWhitespace<'_>, number: usize, name: &str) -> Result<Option<Vec<usize>>> {
    let title = format!("Case {number}: {name}");
    ensure!(words.take(3).eq(title.split(' ')), "expected `{title}`");
    let mut word = || words.next().context("the output is cut off");
    match word()? {
        "-1" => Ok(None),
        count => {
            (0..count.parse::<u8>()?).map(|_| Ok(word()?.parse()?)).collect::<Result<_>>().map(Some)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::judge;

    #[test]
    fn flipull_is_judged_by_replay_and_count() {
        let input = "2 0 O Flat  OO OO  r1 r2 c1 c2 X X X X X X X X";
        let verdict = |lines: &str| {
            let result =
                judge(input, &format!("Case 1: Flat\n{lines}\n"), "Case 1: Flat\n2\n1 1\n", false);
            result.map_or_else(|why| format!("{why:#}"), |()| "right".into())
        };
        assert_eq!(verdict("2\n4 3"), "right");
        assert_eq!(verdict("3\n3 1 1"), "case 1: the count is 3, not 2");
        assert_eq!(verdict("2\n3 3"), "case 1: fire 2 is illegal");
        assert_eq!(verdict("2\n3 1"), "case 1: the steps do not win");
        assert_eq!(verdict("-1"), "case 1: the count is -1, not 2");
        assert_eq!(verdict("2\n1 1 1"), "extra text after the last case");
    }
}
