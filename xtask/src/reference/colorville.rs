use anyhow::{Context, Result};

pub fn solve(input: &str) -> Result<String> {
    let mut words = input.split_whitespace();
    let mut output = String::new();
    while let Some(players @ 1..) = words.next().map(str::parse::<usize>).transpose()? {
        let cards = words.nth(1).context("no number of cards")?.parse()?;
        let board = words.next().context("no board")?.as_bytes();
        let deck: Vec<&str> = words.by_ref().take(cards).collect();
        output += &match winning_card(players, board, &deck) {
            Some(card) => format!("Player {} won after {} cards.\n", card % players + 1, card + 1),
            None => format!("No player won after {cards} cards.\n"),
        };
    }
    Ok(output)
}

fn winning_card(players: usize, board: &[u8], deck: &[&str]) -> Option<usize> {
    let mut squares = vec![0; players];
    for (index, card) in deck.iter().enumerate() {
        let square = &mut squares[index % players];
        for color in card.bytes() {
            *square += 1;
            while *square < board.len() && board[*square - 1] != color {
                *square += 1;
            }
            if *square == board.len() {
                return Some(index);
            }
        }
    }
    None
}
