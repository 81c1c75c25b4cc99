//! The rules, one test each, and the dealer.

use colorville_engine::{Card, Color, Dealer, Game, InvalidGame, Outcome};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn squares_reached(game: &Game) -> Vec<usize> {
    game.turns().map(|turn| turn.to).collect()
}

#[test]
fn the_statements_worked_game() {
    let with_players = |players| game(&format!("{players} 13 8 RYGPBRYGBRPOP R B GG Y P B P RR"));
    let moves: Vec<_> = with_players(3).turns().map(|turn| (turn.player, turn.to)).collect();
    assert_eq!(moves, [(1, 1), (2, 5), (3, 8), (1, 2), (2, 11), (3, 9), (1, 4), (2, 13)]);
    assert_eq!(with_players(3).outcome(), Outcome::Won { player: 2, cards: 8 });
    assert_eq!(with_players(2).outcome(), Outcome::Won { player: 1, cards: 7 });
    assert_eq!(with_players(4).outcome(), Outcome::NoWinner { cards: 8 });
}

#[test]
fn a_single_card_moves_to_the_next_square_of_its_colour() {
    assert_eq!(squares_reached(&game("1 5 2 RGRGB R R")), [1, 3]);
}

#[test]
fn a_double_card_moves_to_the_second_next() {
    assert_eq!(squares_reached(&game("1 5 1 RGRGB GG")), [4]);
}

#[test]
fn pieces_share_squares() {
    assert_eq!(squares_reached(&game("2 3 2 RGB G G")), [2, 2]);
}

#[test]
fn landing_on_the_last_square_wins() {
    let turn = game("1 3 1 RGB B").turns().next().unwrap();
    assert!(turn.wins && !turn.ran_off);
}

#[test]
fn a_card_with_no_square_ahead_wins() {
    for text in ["1 3 1 RGB Z", "1 3 1 RGB RR", "1 3 2 RGB G R"] {
        let turn = game(text).turns().last().unwrap();
        assert!(turn.wins && turn.ran_off && turn.to == 3, "{text}");
    }
}

#[test]
fn cards_after_the_win_are_not_played() {
    assert_eq!(squares_reached(&game("2 3 3 RGB B R G")), [3]);
}

#[test]
fn the_output_always_says_cards() {
    assert_eq!(game("1 1 1 R R").outcome().to_string(), "Player 1 won after 1 cards.");
    assert_eq!(game("1 2 1 RG R").outcome().to_string(), "No player won after 1 cards.");
}

#[test]
fn a_game_needs_players_squares_and_cards() {
    let red = Color::from_letter('R').unwrap();
    assert_eq!(Game::new(0, vec![red], vec![Card::single(red)]), Err(InvalidGame::Players));
    assert_eq!(Game::new(1, vec![], vec![Card::single(red)]), Err(InvalidGame::Squares));
    assert_eq!(Game::new(1, vec![red], vec![]), Err(InvalidGame::Cards));
}

#[test]
fn ten_dealt_games_cover_every_ending_and_the_limits() {
    let games: Vec<Game> = Dealer::new(7).take(10).collect();
    let ending =
        |game: &Game| game.turns().find(|t| t.wins).map(|t| (t.ran_off, t.card.is_double()));
    let counts = |game: &Game| (game.players(), game.board().squares(), game.deck().len());
    for wanted in [(false, false), (false, true), (true, false), (true, true)] {
        assert!(games.iter().any(|game| ending(game) == Some(wanted)));
    }
    assert!(games.iter().any(|game| ending(game).is_none()));
    assert!(games.iter().any(|game| counts(game) == (1, 1, 1)));
    assert!(games.iter().any(|game| counts(game) == (4, 79, 200)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn long_boards_with_rare_colours_agree_with_a_plain_scan(
        board in "(A{1,700}[BC]){1,8}",
        cards in prop::collection::vec("A|AA|B|BB|C", 1..20),
    ) {
        let text = format!("3 {} {} {board} {}", board.len(), cards.len(), cards.join(" "));
        for turn in game(&text).turns() {
            let ahead = board.match_indices(turn.card.color().letter());
            let mut ahead = ahead.map(|(index, _)| index + 1).filter(|&square| square > turn.from);
            let target = ahead.nth(usize::from(turn.card.is_double()));
            prop_assert_eq!(turn.to, target.unwrap_or(board.len()));
        }
    }
}
