//! The ways to get Colorville wrong, one clause of the rules at a time.
//!
//! This is a plain simulation with a switch for each. It answers nothing for users: it only tells whether
//! a game would catch the mistake. A test holds it to the engine when no switch is set.

use colorville_engine::{Card, Color, Game, Outcome};

use self::Misreading::*;

misreadings! {
    // Pieces.
    PiecesStartOnSquare1,
    AllMoveOnePiece,
    OccupiedSquaresAreSkipped,
    LandingSendsAPieceBack,
    LastPlayerStarts,
    // Cards.
    OwnSquareCounts,
    DoubleIsSingle,
    DoubleSkipsASquare,
    DoubleStopsAtALoneSquare,
    MissingColorIsSkipped,
    NoSquareAheadStays,
    BoardWrapsAround,
    // The end.
    OnlyRunningOffWins,
    OnlyLandingWins,
    LastCardIsNotPlayed,
    PlayGoesOn,
    DeckIsUsedAgain,
    OwnCardsAreCounted,
}

/// How `game` ends for someone who makes at most one mistake.
pub(super) fn outcome(game: &Game, mistake: Option<Misreading>) -> Outcome {
    let thinks = |misreading| mistake == Some(misreading);
    let (board, players, deck): (Vec<Color>, _, _) =
        (game.board().colors().collect(), game.players(), game.deck());
    let mut squares = vec![usize::from(thinks(PiecesStartOnSquare1)); players];
    let draws = if thinks(DeckIsUsedAgain) {
        2 * deck.len()
    } else {
        deck.len() - usize::from(thinks(LastCardIsNotPlayed))
    };
    let mut outcome = Outcome::NoWinner { cards: deck.len() };
    for (drawn, &card) in deck.iter().cycle().take(draws).enumerate() {
        let player = (drawn + if thinks(LastPlayerStarts) { players - 1 } else { 0 }) % players;
        let piece = if thinks(AllMoveOnePiece) { 0 } else { player };
        let landing = landing(&board, &squares, squares[piece], card, mistake);
        let to = landing.unwrap_or(board.len());
        if thinks(LandingSendsAPieceBack) {
            squares.iter_mut().filter(|square| **square == to).for_each(|square| *square = 0);
        }
        squares[piece] = to;
        if to == board.len()
            && !thinks(if landing.is_some() { OnlyRunningOffWins } else { OnlyLandingWins })
        {
            let cards = 1 + if thinks(OwnCardsAreCounted) { drawn / players } else { drawn };
            outcome = Outcome::Won { player: player + 1, cards };
            if !thinks(PlayGoesOn) {
                break;
            }
        }
    }
    outcome
}

/// The square that `card` names for a piece on `from`, if there is one.
fn landing(
    board: &[Color],
    pieces: &[usize],
    from: usize,
    card: Card,
    mistake: Option<Misreading>,
) -> Option<usize> {
    let thinks = |misreading| mistake == Some(misreading);
    let matches = |&square: &usize| {
        board[square - 1] == card.color()
            && !(thinks(OccupiedSquaresAreSkipped) && pieces.contains(&square))
    };
    let first = if thinks(OwnSquareCounts) { from.max(1) } else { from + 1 };
    let behind = 1..=if thinks(BoardWrapsAround) { from } else { 0 };
    let ahead: Vec<usize> = (first..=board.len()).chain(behind).filter(matches).collect();
    let landing = match mistake {
        _ if !card.is_double() => ahead.first().copied(),
        Some(DoubleIsSingle) => ahead.first().copied(),
        Some(DoubleSkipsASquare) => ahead.first().map(|square| board.len().min(square + 1)),
        Some(DoubleStopsAtALoneSquare) => ahead.get(1).or(ahead.first()).copied(),
        _ => ahead.get(1).copied(),
    };
    let stays = thinks(NoSquareAheadStays)
        || (thinks(MissingColorIsSkipped) && !board.contains(&card.color()));
    landing.or(stays.then_some(from))
}
