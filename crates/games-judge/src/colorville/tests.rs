use std::time::Duration;

use colorville_engine::{Dealer, Mode, Outcome, Reader};

use super::misreading::{self, Misreading};
use crate::grade::grade;
use crate::{Colorville, Problem, Test, shrink};

fn student(mistake: Misreading) -> impl FnMut(&str) -> String {
    move |input| {
        let games = Reader::new(input.as_bytes()).map(Result::unwrap);
        games.map(|game| format!("{}\n", misreading::outcome(&game, Some(mistake)))).collect()
    }
}

#[test]
fn a_student_without_a_mistake_agrees_with_the_engine() {
    for game in Dealer::new(1).take(500) {
        assert_eq!(misreading::outcome(&game, None), game.outcome());
    }
}

#[test]
fn a_corner_file_is_valid_and_has_the_longest_games() {
    let file = Colorville::file(&Colorville::corners(1).unwrap());
    let outcomes: Vec<Outcome> = Reader::with_mode(file.as_bytes(), Mode::Strict)
        .map(|game| game.unwrap().outcome())
        .collect();
    assert!(outcomes.contains(&Outcome::Won { player: 4, cards: 200 }));
    assert!(outcomes.contains(&Outcome::NoWinner { cards: 200 }));
}

#[test]
fn every_misreading_is_caught_on_twenty_seeds_and_shrinks_to_one_tiny_game() {
    for seed in 1..=20 {
        let test = Test::<Colorville>::new(Colorville::corners(seed).unwrap(), &Default::default())
            .unwrap();
        for &mistake in misreading::ALL {
            let failure = grade(&mut student(mistake), &test).unwrap().failure.unwrap();
            let games =
                shrink(&mut student(mistake), failure, Duration::from_secs(600)).unwrap().cases;
            assert!(
                games.len() == 1 && games[0].board().squares() + games[0].deck().len() <= 8,
                "{mistake:?}: {games:?}"
            );
        }
    }
}
