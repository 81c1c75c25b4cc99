use anyhow::{Context, Result, ensure};

use super::flipull::{Case, EMPTY, Lane, State};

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
                cells[x][y] = block;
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

    /// Plays `steps`, which must win.
    pub fn frames(&self, steps: &[usize], last_stage: bool) -> Result<Frames> {
        ensure!(self.fire_limit.is_none_or(|limit| steps.len() <= limit), "too many fires");
        let (last_cells, blocks_left) = self.case.replay(steps)?;
        let (mut moving, mut at) = (0, 1);
        for (index, (&t, (x, y))) in steps.iter().zip(last_cells).enumerate() {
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
