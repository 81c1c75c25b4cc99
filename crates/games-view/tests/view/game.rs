//! A game, without keys or a screen.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use flipull_engine::{Block, Cell, Hand, Lane, Puzzle, Step};
use flipull_search::{Options, count};
use games_view::flipull::{
    Action, Answer, Chapter, Difficulty, Game, Mark, Place, Progress, Question, Search, book,
};

/// Par is 2.
const FLAT: &str = "2 0 O Flat  OO OO  r1 r2 c1 c2 X X X X X X X X";

fn at_once(question: Question) -> Answer {
    question.answer(&Options::default())
}

fn flat() -> Vec<Chapter> {
    vec![Chapter::new("flat", vec![FLAT.parse().unwrap()])]
}

fn fire_from(game: &mut Game<impl Search>, steps: &[u8]) {
    for &step in steps {
        game.act(Action::Climb(Step::new(step).unwrap()));
        game.act(Action::Fire);
    }
}

fn unsaved_mark(game: &mut Game<impl Search>) -> Option<Mark> {
    game.take_unsaved()?.mark(&FLAT.parse().unwrap())
}

#[test]
fn only_a_better_win_changes_the_progress() {
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    for (steps, mark) in [
        (&[3, 1, 1][..], Some(Mark::Solved)),
        (&[3, 1, 1], None),
        (&[4, 3], Some(Mark::Par)),
        (&[3, 1, 1], None),
    ] {
        game.act(Action::Restart);
        fire_from(&mut game, steps);
        assert!(game.replay().unwrap().is_won());
        assert_eq!(unsaved_mark(&mut game), mark);
    }
}

#[test]
fn the_solution_plays_itself_and_earns_nothing() {
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    fire_from(&mut game, &[3]);
    game.act(Action::ShowSolution);
    (0..200).for_each(|_| game.tick());
    assert_eq!(game.status().news, "The solution takes 2 fires.");
    assert_eq!(unsaved_mark(&mut game), None);

    game.act(Action::ShowSolution);
    game.act(Action::Dismiss);
    (0..200).for_each(|_| game.tick());
    assert!(game.replay().unwrap().fires().is_empty());
    (0..2).for_each(|_| game.act(Action::Redo));
    assert!(game.replay().unwrap().is_won());
}

struct Late(Rc<OnceCell<Answer>>);

impl Search for Late {
    fn answer(&self) -> Option<&Answer> {
        self.0.get()
    }
}

#[test]
fn answers_may_come_late() {
    let waiting = Rc::new(RefCell::new(Vec::new()));
    let asked = Rc::clone(&waiting);
    let ask = move |question| {
        let answer = Rc::new(OnceCell::new());
        asked.borrow_mut().push((question, Rc::clone(&answer)));
        Late(answer)
    };
    let mut game = Game::new(flat(), Progress::default(), None, 0, ask).unwrap();
    fire_from(&mut game, &[4, 3]);
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Solved));
    let answer_all = || {
        waiting
            .take()
            .into_iter()
            .for_each(|(question, answer)| answer.set(at_once(question)).unwrap());
    };
    answer_all();
    game.tick();
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Par));

    game.act(Action::Open(Place::Endless(Difficulty::Easy, 7)));
    assert_eq!((game.replay(), game.status().news.as_str()), (None, "Thinking..."));
    answer_all();
    game.tick();
    assert_eq!(game.replay().unwrap().puzzle().name(), "easy-7");
}

#[test]
fn the_book_opens_after_the_last_puzzle_solved() {
    let mut game =
        Game::new(book(), Progress::default(), Some(Place::Listed(12)), 0, at_once).unwrap();
    while !game.replay().unwrap().is_won() {
        game.act(Action::Hint);
        game.act(Action::Fire);
    }
    let progress = game.take_unsaved().unwrap().clone();
    assert_eq!(
        Game::new(book(), progress, None, 0, at_once).unwrap().title(),
        "Flipull 14 of 72: Wall-2"
    );
}

#[test]
fn endless_puzzles_differ_and_get_harder() {
    let mut longest_easier = 0;
    for difficulty in Difficulty::all() {
        let place = Some(Place::Endless(difficulty, 0));
        let mut game = Game::new(Vec::new(), Progress::default(), place, 0, at_once).unwrap();
        let mut deal = |_| {
            game.act(Action::Next);
            (game.replay().unwrap().position(), game.status().facts[1].1.parse::<usize>().unwrap())
        };
        let (starts, pars): (std::collections::HashSet<_>, Vec<_>) = (0..10).map(&mut deal).unzip();
        assert!(starts.len() == 10 && pars.iter().all(|&par| par > longest_easier));
        longest_easier = pars.into_iter().max().unwrap();
    }
}

#[test]
fn the_book_brings_its_ideas_in_order_and_each_solution_is_unique() {
    let ideas = |puzzle: &Puzzle| {
        let (start, ladder) = (puzzle.start(), puzzle.ladder());
        [
            Step::all().any(|step| ladder.lane(step) == Lane::Blocked),
            start.hand() == Hand::Magic,
            Cell::all().any(|cell| start.board().block(cell) == Some(Block::Wildcard)),
        ]
    };
    for (index, chapter) in book().into_iter().enumerate() {
        assert_eq!(chapter.puzzles.len(), 12);
        for puzzle in &chapter.puzzles {
            assert_eq!(count(puzzle, &Options::default()).solutions, Ok(1), "{}", puzzle.name());
            assert_eq!(
                ideas(puzzle).iter().rposition(|&has| has),
                index.checked_sub(3),
                "{}",
                puzzle.name()
            );
        }
    }
}

#[test]
fn a_loss_names_the_fire_that_lost_it() {
    let first = "4 3 M First  XOXO XOXO OXOX #TOX  r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X";
    let chapters = vec![Chapter::new("one", vec![first.parse().unwrap()])];
    let mut game = Game::new(chapters, Progress::default(), None, 0, at_once).unwrap();
    fire_from(&mut game, &[8, 4, 5]);
    game.act(Action::AskIfWinnable);
    assert!(game.status().news.ends_with("Fire 3, from step 5, lost it."), "{:?}", game.status());
    game.act(Action::Undo);
    assert_eq!(game.status().news, "");
}

#[test]
fn a_win_that_arrives_whole_earns_nothing() {
    let mut replay = flipull_engine::Replay::new(&FLAT.parse().unwrap());
    replay.fire_all(&[Step::FIRST; 2]).unwrap();
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    game.resume(replay, Place::Elsewhere);
    assert_eq!((game.place(), unsaved_mark(&mut game)), (Place::Listed(0), None));
}
