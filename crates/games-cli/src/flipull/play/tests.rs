//! The game, played by keys and clicks on a screen in memory.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use games_view::flipull::{Answer, Chapter, Game, Place, Progress, Question, book};
use insta::assert_snapshot;

use super::frame::Frame;
use super::keys::{self, Request};
use super::screen::{self, Look};

const MAGIC: &str = "4 3 M Magic  XXXT XXXX XXXX X#OO  r1 r2 r3 r4 r5 r6 c1 c1 c1 c2 c3 c4";

struct Player(Game<Answer>);

impl Player {
    fn of(chapters: Vec<Chapter>) -> Self {
        let ask =
            |question: Question| question.answer(&mut Default::default(), &Default::default());
        Self(Game::new(chapters, Progress::default(), Some(Place::Listed(0)), 0, ask).unwrap())
    }

    fn at(puzzle: &str) -> Self {
        Self::of(vec![Chapter::new("one", vec![puzzle.parse().unwrap()])])
    }

    /// `^`, `v` and `>` are arrow keys.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '^' => KeyCode::Up,
                'v' => KeyCode::Down,
                '>' => KeyCode::Right,
                _ => KeyCode::Char(key),
            };
            if let Some(Request::Act(action)) = keys::request(code.into()) {
                self.0.act(action);
            }
        }
        self
    }

    fn click(&mut self, x: usize, y: usize) -> &mut Self {
        let action = self.draw(80, 18).1.action_at(x, y);
        self.0.act(action.unwrap());
        self
    }

    fn wait(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).for_each(|_| self.0.tick());
        self
    }

    fn draw(&self, width: u16, height: u16) -> (String, Frame) {
        let look = Look { size: (width, height), has_color: true, warning: None };
        let frame = screen::draw(&self.0, look);
        let quoted = |row: &String| format!("\"{}\"\n", console::strip_ansi_codes(row));
        (frame.rows().iter().map(quoted).collect(), frame)
    }

    fn sees(&self) -> String {
        self.draw(80, 18).0
    }

    fn follow_hints(&mut self) -> &mut Self {
        while !self.0.replay().unwrap().is_won() {
            self.press("h ");
        }
        self
    }
}

#[test]
fn hints_alone_win_the_whole_book_at_par() {
    let mut player = Player::of(book());
    for _ in book().iter().flat_map(|chapter| &chapter.puzzles) {
        assert!(
            player.follow_hints().0.status(|why| why.to_string()).news.contains("which is par!"),
            "{}",
            player.sees()
        );
        player.press("n");
    }
}

#[test]
fn screens() {
    let mut player = Player::at(MAGIC);
    assert_snapshot!("preview", player.press("^^^^^^^^").sees());
    assert_snapshot!("flight", player.press(" ").wait(8).sees());
    assert_snapshot!("winnable", player.press("w").sees());
    assert_snapshot!("help", player.press("?").draw(70, 18).0);
    assert_snapshot!("small_window", player.draw(40, 4).0);
    assert_snapshot!("illegal", player.press("?^^^ ").sees());
    assert_snapshot!("hint", player.press("rh").sees());
    assert_snapshot!("won", player.follow_hints().wait(40).sees());
    assert_snapshot!("contents", Player::of(book()).follow_hints().press("nc").draw(70, 18).0);
}

#[test]
fn undo_redo_and_restart() {
    let mut player = Player::at(MAGIC);
    let start = player.sees();
    let fired = player.press(" ").wait(40).sees();
    assert_ne!(fired, start);
    assert_eq!(player.press("u").sees(), start);
    assert_eq!(player.press("^^y").wait(40).sees(), fired);
    assert_eq!(player.press("^ ^ry").sees(), start);
    assert_eq!(player.press("uuuy").wait(40).sees(), fired);
    assert_eq!(player.press("ru").sees(), fired);
}

#[test]
fn a_click_goes_to_a_step_and_another_fires() {
    let by_keys = Player::at(MAGIC).press("^^^^^^^^ ").sees();
    assert_eq!(Player::at(MAGIC).click(30, 5).click(3, 5).sees(), by_keys);
    assert!(Player::at(MAGIC).click(3, 13).sees().contains("Pick it again to fire."));
}

#[test]
fn the_contents_open_a_puzzle_by_keys_or_by_a_click() {
    assert!(Player::of(book()).press("cv>> ").sees().contains("Flipull 15 of 72: Wall-3"));
    assert!(Player::of(book()).press("c").click(21, 3).sees().contains("Flipull 15 of 72: Wall-3"));
    assert!(Player::of(book()).press("cvvvvvvv> ").sees().contains("endless: medium"));
}

#[test]
fn long_contents_scroll() {
    let mut player = Player::of(vec![Chapter::new("many", vec![MAGIC.parse().unwrap(); 600])]);
    assert!(player.press("c").press(&"v".repeat(49)).sees().contains("600"));
}

#[test]
fn a_lost_position_is_called_lost() {
    let screen = Player::at("2 0 O Lost  OX XO  r1 r2 c1 c2 X X X X X X X X").press("w").sees();
    assert!(screen.contains("The game is lost"), "{screen}");
}

#[test]
fn q_and_ctrl_c_quit() {
    for key in [KeyCode::Char('q').into(), KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)]
    {
        assert!(matches!(keys::request(key), Some(Request::Quit)));
    }
}
