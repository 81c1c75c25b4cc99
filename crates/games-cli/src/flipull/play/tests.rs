//! The game, played by keys on a screen in memory.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use flipull_engine::{Hand, Lane, Puzzle, Step};
use flipull_search::{Options, Outcome};
use games_view::flipull::{Game, built_in_puzzles};
use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::keys::{self, Request};
use super::screen;

struct Player(Game<Outcome>);

fn search(puzzle: Puzzle) -> Outcome {
    flipull_search::solve(&puzzle, &Options::default())
}

impl Player {
    fn at(index: usize) -> Self {
        Self(Game::new(built_in_puzzles(), index, search).unwrap())
    }

    /// `^` and `v` are the arrow keys.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '^' => KeyCode::Up,
                'v' => KeyCode::Down,
                _ => KeyCode::Char(key),
            };
            if let Some(Request::Act(action)) = keys::request(code.into()) {
                self.0.act(action);
            }
        }
        self
    }

    fn sees_in(&self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &self.0, true)).unwrap();
        terminal.backend().to_string()
    }

    fn sees(&self) -> String {
        self.sees_in(80, 18)
    }

    /// Asks for a hint, reads it off the screen, and follows it.
    fn follow_hint(&mut self) {
        let screen = self.press("h").sees();
        let hint = screen.split("Hint: fire from step ").nth(1).unwrap();
        let step: usize = hint.split('.').next().unwrap().parse().unwrap();
        self.press(&"v".repeat(11)).press(&"^".repeat(step - 1)).press(" ");
    }
}

#[test]
fn hints_alone_win_every_built_in_puzzle_at_par() {
    for index in 0..built_in_puzzles().len() {
        let mut player = Player::at(index);
        while !player.0.replay().is_won() {
            player.follow_hint();
        }
        assert!(player.sees().contains("which is par!"), "{}", player.sees());
    }
}

#[test]
fn the_built_in_puzzles_go_from_easy_to_hard_with_pipes_and_magic() {
    let puzzles = built_in_puzzles();
    let par = |index: usize| match search(puzzles[index].clone()) {
        Outcome::Optimal(best) => (puzzles[index].start().board().blocks(), best.fires()),
        other => panic!("{other:?}"),
    };
    assert!(puzzles.len() >= 12);
    assert_eq!((par(0), par(puzzles.len() - 1)), ((16, 3), (36, 20)));
    assert!(puzzles.iter().any(|puzzle| puzzle.start().hand() == Hand::Magic));
    assert!(
        puzzles.iter().any(|puzzle| Step::all()
            .take(4)
            .any(|step| puzzle.ladder().lane(step) == Lane::Blocked))
    );
}

#[test]
fn screens() {
    let mut player = Player::at(1);
    assert_snapshot!("preview", player.press("^^^^^^^^").sees());
    player.press(" ");
    (0..8).for_each(|_| player.0.tick());
    assert_snapshot!("flight", player.sees());
    assert_snapshot!("winnable", player.press("w").sees());
    assert_snapshot!("help", player.press("?").sees_in(70, 18));
    assert_snapshot!("small_window", player.sees_in(40, 4));
    assert_snapshot!("illegal", player.press("?^^^ ").sees());
    player.press("r");
    while !player.0.replay().is_won() {
        player.follow_hint();
    }
    (0..40).for_each(|_| player.0.tick());
    assert_snapshot!("won", player.sees());
}

#[test]
fn undo_and_restart_go_back() {
    let mut player = Player::at(1);
    let start = player.sees();
    assert_ne!(player.press(" ").sees(), start);
    assert_eq!(player.press("u").sees(), start);
    assert_eq!(player.press("^ ^r").sees(), start);
    assert_eq!(player.press("np").sees(), start);
}

#[test]
fn a_lost_position_is_called_lost() {
    let text = "2 0 O Lost  OX XO  r1 r2 c1 c2 X X X X X X X X";
    let screen =
        Player(Game::new(vec![text.parse().unwrap()], 0, search).unwrap()).press("w").sees();
    assert!(screen.contains("It cannot be won from here."), "{screen}");
}

#[test]
fn q_and_ctrl_c_quit() {
    for key in [KeyCode::Char('q').into(), KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)]
    {
        assert!(matches!(keys::request(key), Some(Request::Quit)));
    }
}
