use anyhow::{Context, Result, ensure};

use super::flipull::{Case, EMPTY, Fired, Lane, State, WILDCARD};

pub struct Stage {
    case: Case,
    /// Only `advance` mode has one.
    fire_limit: Option<usize>,
}

/// The frames of a win.
pub struct Frames {
    /// Climbing and throwing.
    pub moving: usize,
    pub clearing: usize,
}

fn letter(digit: u8) -> Option<u8> {
    b"OXT#M".get(usize::from(digit.wrapping_sub(b'1'))).copied()
}

impl Stage {
    pub fn parse(text: &str) -> Result<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (hand, target, fire_limit, rows) = match words[..] {
            ["advance", hand, limit, ref rows @ ..] => {
                (letter(hand.as_bytes()[0]), 3, Some(limit.parse()?), rows)
            }
            ["normal", target, ref rows @ ..] => (Some(b'M'), target.parse()?, None, rows),
            _ => (None, 0, None, &[][..]),
        };
        let hand = hand.filter(|_| rows.len() == 12).context("this is no stage")?;
        let mut cells = [[EMPTY; 6]; 6];
        let mut lanes = Vec::new();
        for (y, row) in rows.iter().rev().enumerate() {
            for (x, block) in
                row.bytes().enumerate().filter_map(|(x, digit)| Some((x, letter(digit)?)))
            {
                ensure!(x < 6 && y < 6, "a block is off the board");
                cells[x][y] = if block == b'M' { WILDCARD } else { block };
            }
            lanes.push(match (y < 6, row.rfind(['#', '|']).map_or(0, |x| x + 1)) {
                (true, 0) => Lane::Row(y),
                (false, column @ ..6) => Lane::Column(column),
                _ => Lane::None,
            });
        }
        let case = Case {
            name: String::new(),
            start: State { cells, hand },
            lanes,
            target,
            play_out: true,
        };
        Ok(Self { case, fire_limit })
    }

    /// Plays `steps`, which must win under the command's `flags`.
    pub fn frames(&self, steps: &[usize], flags: &[&str]) -> Result<Frames> {
        let [last_stage, forbid_five, forbid_just] =
            ["--last-stage", "--forbid-five", "--forbid-just"].map(|flag| flags.contains(&flag));
        ensure!(self.fire_limit.is_none_or(|limit| steps.len() <= limit), "too many fires");
        let (fires, blocks_left) = self.case.replay(steps)?;
        ensure!(!forbid_five || fires.iter().all(|fired| fired.removed < 5), "a fire removes five");
        ensure!(!forbid_just || blocks_left < self.case.target, "it leaves just the target");
        let (mut moving, mut at) = (0, 1);
        for (index, (&t, Fired { last: (x, y), .. })) in steps.iter().zip(fires).enumerate() {
            let (c, r) = (x + 1, y + 1);
            let floor = if r == 1 { 5 } else { 0 };
            let throw = match t {
                _ if last_stage && index + 1 == steps.len() => 1,
                7.. => [87, 92, 96, 100, 104, 107][t - 7] - 4 * (c - 1) + 6 * (6 - r) - floor,
                _ if c >= 2 => 97 - 2 * t - 4 * c,
                _ => 95 - 2 * t + 6 * (t - r) - floor,
            };
            moving += 16 * t.abs_diff(at) + throw;
            at = t;
        }
        let bonus = if self.fire_limit.is_none() && blocks_left <= 3 { 96 } else { 0 };
        Ok(Frames { moving, clearing: if last_stage { 0 } else { 11 * blocks_left + bonus } })
    }
}
