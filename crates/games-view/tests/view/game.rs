//! A game, without keys or a screen.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use flipull_engine::{Block, Cell, Hand, Lane, Puzzle, Step};
use flipull_search::{Options, Outcome, count, solve};
use games_view::flipull::{
    Action, Answer, Chapter, Difficulty, Game, Mark, Moves, Place, Point, Progress, Question,
    Saved, Search, Status, book,
};

/// Par is 2.
const FLAT: &str = "2 0 O Flat  OO OO  r1 r2 c1 c2 X X X X X X X X";

fn at_once(question: Question) -> Answer {
    question.answer(&mut Default::default(), &Options::default())
}

fn status(game: &Game<impl Search>) -> Status {
    game.status(|why| why.to_string())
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
    let told =
        "The solution takes 2 fires. Once it is shown, only a win after a restart earns a mark.";
    assert_eq!(status(&game).news, told);
    game.resume(&link_to(game.replay().unwrap()));
    [Action::Undo, Action::Redo].into_iter().for_each(|action| game.act(action));
    assert_eq!(unsaved_mark(&mut game), None);

    game.act(Action::ShowSolution);
    game.act(Action::Dismiss);
    (0..200).for_each(|_| game.tick());
    assert!(game.replay().unwrap().fires().is_empty());
    (0..2).for_each(|_| game.act(Action::Redo));
    assert!(game.replay().unwrap().is_won());
}

fn link_to(replay: &flipull_engine::Replay) -> Saved {
    Saved { place: Place::Elsewhere, moves: Moves::new(replay) }
}

#[test]
fn a_list_that_is_too_long_forgets_its_oldest_plays_whole() {
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    for _ in 0..Moves::MOST {
        fire_from(&mut game, &[3, 1]);
        game.act(Action::Restart);
    }
    let moves = game.saved().unwrap().moves;
    let (text, now) = moves.to_text();
    assert_eq!((text.as_str(), now), (format!("{}0", "0 3 1 ".repeat(333)).as_str(), 999));
    assert_eq!(Moves::from_text(moves.replay().puzzle(), &text, now).as_ref(), Some(&moves));
}

#[test]
fn a_damaged_list_is_refused() {
    let read = |text: &str, now| Moves::from_text(&FLAT.parse().unwrap(), text, now);
    assert!(read("0 3 0s 1s 0 1 1l", 6).is_some());
    let too_long = "0 ".repeat(Moves::MOST) + "0";
    for (text, now) in [
        ("", 0),
        ("3", 0),
        ("0 3", 2),
        ("0 13", 0),
        ("0 3x", 0),
        ("0 1 1 1 1 1", 0),
        (&too_long, 0),
    ] {
        assert_eq!(read(text, now), None, "{text}");
    }
}

fn steps(game: &Game<impl Search>) -> Vec<u8> {
    game.replay().unwrap().steps().iter().map(|step| step.get()).collect()
}

#[test]
fn undo_takes_back_a_restart_and_a_shown_solution_also_after_a_save() {
    for (action, undos, news) in
        [(Action::Restart, 1, ""), (Action::ShowSolution, 3, "earns no mark until you restart.")]
    {
        let new_game = || Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
        let (mut game, mut later) = (new_game(), new_game());
        fire_from(&mut game, &[3, 1]);
        game.act(action);
        (0..200).for_each(|_| game.tick());
        later.keep(&game.saved().unwrap());
        for mut game in [game, later] {
            (0..undos).for_each(|_| game.act(Action::Undo));
            assert_eq!(steps(&game), [3, 1]);
            assert!(status(&game).news.ends_with(news), "{:?}", status(&game));
            fire_from(&mut game, &[1]);
            assert_eq!(unsaved_mark(&mut game).is_some(), action == Action::Restart);
        }
    }
}

#[test]
fn the_help_and_the_contents_stop_a_solution() {
    for action in [Action::Help, Action::Contents] {
        let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
        [Action::ShowSolution, action].into_iter().for_each(|action| game.act(action));
        (0..200).for_each(|_| game.tick());
        assert!(steps(&game).is_empty());
    }
}

#[test]
fn a_pick_fires_only_along_a_path_that_a_pick_has_shown() {
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    let fires = [0; 4].map(|_| {
        game.act(Action::Pick(Step::FIRST));
        steps(&game).len()
    });
    assert_eq!(fires, [0, 1, 1, 2]);
}

#[test]
fn each_difficulty_keeps_its_puzzle_until_another_is_asked_for() {
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    let choose = |game: &mut Game<Answer>, nth: usize| {
        game.act(Action::Open(game.contents().rows[1].1[nth].place));
        game.replay().unwrap().clone()
    };
    choose(&mut game, 0);
    [Action::Next, Action::Hint, Action::Fire].into_iter().for_each(|action| game.act(action));
    let easy = game.replay().unwrap().clone();
    assert_eq!((easy.fires().len(), choose(&mut game, 0)), (1, easy.clone()));
    assert_ne!(choose(&mut game, 1), easy);
    assert_eq!(choose(&mut game, 0), easy);
}

struct Late(Rc<OnceCell<Answer>>);

impl Search for Late {
    fn answer(&self) -> Option<&Answer> {
        self.0.get()
    }
}

type Answering = fn(Question) -> Answer;

/// A game whose searches wait, and a way to give each an answer.
fn with_late_answers(chapters: Vec<Chapter>) -> (Game<Late>, impl Fn(Answering)) {
    let waiting = Rc::new(RefCell::new(Vec::new()));
    let asked = Rc::clone(&waiting);
    let ask = move |question| {
        let answer = Rc::new(OnceCell::new());
        asked.borrow_mut().push((question, Rc::clone(&answer)));
        Late(answer)
    };
    let answer_all = move |answer: Answering| {
        waiting.take().into_iter().for_each(|(question, slot)| slot.set(answer(question)).unwrap());
    };
    (Game::new(chapters, Progress::default(), None, 0, ask).unwrap(), answer_all)
}

#[test]
fn the_book_knows_its_pars_with_no_search() {
    let (mut game, _) = with_late_answers(book());
    for puzzle in book().iter().flat_map(|chapter| &chapter.puzzles) {
        let Outcome::Optimal(best) = solve(puzzle, &Options::default()) else {
            panic!("{puzzle:?}")
        };
        fire_from(&mut game, &Vec::from_iter(best.steps().iter().map(|step| step.get())));
        assert_eq!(game.take_unsaved().unwrap().mark(puzzle), Some(Mark::Par), "{}", puzzle.name());
        let is_last = status(&game).news.ends_with("the last puzzle. You have solved 72 of 72.");
        assert_eq!(is_last, puzzle.name() == "Wildcards-12");
        game.act(Action::Next);
    }
}

#[test]
fn a_mark_rises_when_par_comes_after_the_player_has_left() {
    let (mut game, answer_all) = with_late_answers(flat());
    fire_from(&mut game, &[4, 3]);
    [Action::Undo, Action::Open(Place::Endless(Difficulty::Easy, 7))]
        .into_iter()
        .for_each(|action| game.act(action));
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Solved));
    answer_all(at_once);
    game.tick();
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Par));
}

#[test]
fn every_search_that_failed_can_be_tried_again() {
    for (action, news) in [
        (Action::Dismiss, ""),
        (Action::Hint, "Fire along row 1 (step 1): 2 more fires win."),
        (Action::AskIfWinnable, "It can still be won, in 2 more fires."),
        (Action::ShowSolution, "Showing the solution..."),
        (Action::Open(Place::Endless(Difficulty::Easy, 7)), ""),
    ] {
        let (mut game, answer_all) = with_late_answers(flat());
        game.act(action);
        answer_all(|_| Answer::Failed("the line broke".into()));
        game.tick();
        let lacking = if action == Action::Hint { "hint" } else { "answer" };
        assert_eq!(status(&game).news, format!("No {lacking}: the line broke."));
        assert_eq!(status(&game).ways_on, [Action::Retry]);
        game.act(Action::Retry);
        answer_all(at_once);
        game.tick();
        assert_eq!((status(&game).news.as_str(), game.replay().is_some()), (news, true));
    }
}

#[test]
fn a_wildcard_that_cannot_be_hit_is_named_as_the_reason() {
    let place = Some(Place::Listed(60));
    let mut game = Game::new(book(), Progress::default(), place, 0, at_once).unwrap();
    fire_from(&mut game, &[2, 11]);
    assert!(status(&game).news.starts_with("No fire is left: a wildcard"), "{:?}", status(&game));
    fire_from(&mut game, &[1]);
    assert!(status(&game).news.starts_with("Not from here: a wildcard"), "{:?}", status(&game));
    assert_eq!(game.scene().unwrap().drawing().route.last(), Some(&Point { x: 2, y: 0 }));
}

#[test]
fn answers_may_come_late() {
    let (mut game, answer) = with_late_answers(flat());
    fire_from(&mut game, &[4, 3]);
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Solved));
    let answer_all = || answer(at_once);
    answer_all();
    game.tick();
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Par));

    game.act(Action::Open(Place::Endless(Difficulty::Easy, 7)));
    assert_eq!((game.replay(), status(&game).news.as_str()), (None, "Thinking..."));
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
            (game.replay().unwrap().position(), status(&game).facts[1].1.parse::<usize>().unwrap())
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
    assert!(status(&game).news.ends_with("Fire 3, from step 5, lost it."), "{:?}", status(&game));
    game.act(Action::Undo);
    fire_from(&mut game, &[1, 9, 1]);
    game.act(Action::AskIfWinnable);
    for _ in 0..2 {
        let news = status(&game).news;
        assert!(news.ends_with("Fire 4, from step 9, lost it."), "{news}");
        game.act(Action::Undo);
    }
    assert_eq!(status(&game).news, "");
}

#[test]
fn a_win_that_arrives_whole_earns_nothing() {
    let mut replay = flipull_engine::Replay::new(&FLAT.parse().unwrap());
    replay.fire_all(&[Step::FIRST; 2]).unwrap();
    let mut game = Game::new(flat(), Progress::default(), None, 0, at_once).unwrap();
    game.resume(&link_to(&replay));
    assert_eq!((game.place(), unsaved_mark(&mut game)), (Place::Listed(0), None));
    [Action::Undo, Action::Redo].into_iter().for_each(|action| game.act(action));
    assert_eq!(unsaved_mark(&mut game), None);
    assert!(status(&game).news.ends_with("It earns no mark, since it came in a link."));
    game.act(Action::Restart);
    fire_from(&mut game, &[1, 1]);
    assert_eq!(unsaved_mark(&mut game), Some(Mark::Par));
}
