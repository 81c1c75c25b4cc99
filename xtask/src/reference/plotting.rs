use anyhow::{Context, Result, ensure};

/// Plays `shots` on the instance in `text`. They must be legal, and win.
pub fn replay(text: &str, shots: &[&str]) -> Result<()> {
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect::<Vec<usize>>()
    };
    let grid =
        text.split_once('[').and_then(|(_, rest)| rest.rsplit_once(']')).context("no grid")?.0;
    let rows: Vec<Vec<usize>> =
        grid.split(']').map(numbers).filter(|row| !row.is_empty()).collect();
    let goal = numbers(text.split_once("goalBlocksRemaining").context("no goal")?.1)[0];
    let (height, width) = (rows.len(), rows[0].len());
    // Each column from the top, with 0 for an empty cell.
    let mut columns: Vec<Vec<usize>> =
        (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    let (mut hand, mut blocks) = (None, width * height);
    for shot in shots {
        let index = shot[1..].parse::<usize>()? - 1;
        let path: Vec<(usize, usize)> = match &shot[..1] {
            "R" => (0..width - 1)
                .map(|x| (x, index))
                .chain((index..height).map(|y| (width - 1, y)))
                .collect(),
            _ => (0..height).map(|y| (index, y)).collect(),
        };
        let before = blocks;
        for (x, y) in path {
            let cell =
                columns.get_mut(x).and_then(|column| column.get_mut(y)).context("no such lane")?;
            if *cell == 0 {
                continue;
            }
            let held = hand.get_or_insert(*cell);
            if held != cell {
                std::mem::swap(held, cell);
                break;
            }
            (*cell, blocks) = (0, blocks - 1);
        }
        ensure!(blocks < before, "{shot} removes nothing");
        columns.iter_mut().for_each(|column| column.sort_by_key(|&cell| cell != 0));
    }
    ensure!(blocks <= goal, "the shots leave {blocks} blocks");
    Ok(())
}
