//! The games that the page stores. A browser test presses Play's controls at random too, with Back and Forward.

use std::collections::BTreeMap;

use games_parse::Dice;
use games_view::flipull::{Action, Mark};

use super::solving::pick;
use super::{VERSION_1, answer_one, answered, fire_from};
use crate::page::App;
use crate::page::event::Event;
use crate::page::shelf::Change;

const GAMES: &str = include_str!("../../../../../testdata/links/version-1-games.json");
const GAMES_WITH_UNDO: &str =
    include_str!("../../../../../testdata/links/version-1-games-with-undo.json");
const GAMES_WITH_MOVES: &str =
    include_str!("../../../../../testdata/links/version-1-games-with-moves.json");

type Storage = BTreeMap<String, String>;

fn start(storage: &Storage, address: &str, is_own: bool) -> App {
    let mut app = App::start(None, 0);
    storage.iter().for_each(|(key, text)| app.load(key, text));
    app.open(address, is_own);
    app
}

fn store(app: &mut App, storage: &mut Storage) {
    for (key, text) in serde_json::from_str::<Vec<Change>>(&app.frame().stores).unwrap() {
        match text {
            Some(text) => storage.insert(key, text),
            None => storage.remove(&key),
        };
    }
}

fn steps(app: &App) -> Vec<u8> {
    app.play.table.game.replay().unwrap().steps().iter().map(|step| step.get()).collect()
}

#[test]
fn the_stored_games_of_version_1_open_whole() {
    let storage: Storage = serde_json::from_str(GAMES).unwrap();
    let mut app = start(&storage, "", false);
    assert_eq!(
        (app.play.table.game.title().as_str(), steps(&app)),
        ("Flipull 1 of 72: Swap-1", vec![])
    );
    app.press("u", "");
    assert_eq!(steps(&app), [1]);
    app.dispatch(Event::OpenEntry(6, 0), "");
    assert_eq!(
        (app.play.table.game.replay().unwrap().puzzle().name(), steps(&app)),
        ("easy-7", vec![2])
    );
}

#[test]
fn a_link_opens_its_own_position_and_undo_leads_back_to_the_players() {
    let (link, mut storage) = (VERSION_1.lines().next().unwrap(), Storage::new());
    let mut app = start(&storage, &link.replace("8+9", "2"), false);
    store(&mut app, &mut storage);
    assert_eq!(steps(&start(&storage, link, true)), [2]);
    assert_eq!(steps(&start(&storage, &link.replace("8+9", ""), false)), [2]);

    let mut app = start(&storage, link, false);
    store(&mut app, &mut storage);
    assert!(steps(&app) == [8, 9] && app.frame().html.contains("Undo leads back"));
    let mut app = start(&storage, link, true);
    (0..3).for_each(|_| _ = app.press("u", ""));
    assert_eq!(steps(&app), [2]);
}

#[test]
fn a_tab_follows_another_that_plays_its_puzzle_and_stores_nothing_of_its_own() {
    let mut storage = Storage::new();
    let [mut one, mut other] = [0; 2].map(|_| start(&storage, "", false));
    answered(&mut other);
    fire_from(&mut one, 1);
    store(&mut one, &mut storage);
    one.press("n", "");
    store(&mut one, &mut storage);
    storage.iter().for_each(|(key, text)| other.load(key, text));
    assert_eq!((steps(&other), other.frame().stores), (vec![1], "[]".into()));
}

/// Presses each of `keys`, and lets any solution play to its end.
fn press(app: &mut App, keys: &str) {
    for key in keys.chars() {
        app.press(&key.to_string(), "");
        while answer_one(app).is_some() || app.play.table.game.is_showing() {
            app.tick();
        }
    }
}

/// The fires at each place of the undo list, with an `s` where the solution counts as shown, and a `<` for the
/// place that the game is at. It ends there again.
fn walk(app: &mut App) -> String {
    let moves = |app: &App| app.play.table.game.saved().unwrap().moves;
    let mut undone = 0;
    while moves(app).can_undo() {
        press(app, "u");
        undone += 1;
    }
    let mut places = Vec::new();
    loop {
        let shown = if moves(app).is_shown() { "s" } else { "" };
        places.push(format!(
            "{:?}{shown}{}",
            steps(app),
            if places.len() == undone { "<" } else { "" }
        ));
        if !moves(app).can_redo() {
            break;
        }
        press(app, "y");
    }
    press(app, &"u".repeat(places.len() - 1 - undone));
    places.join(" ")
}

fn mark(app: &App) -> Option<Mark> {
    let game = &app.play.table.game;
    game.progress().mark(game.replay().unwrap().puzzle())
}

fn reloaded(app: &mut App, storage: &mut Storage) -> App {
    store(app, storage);
    start(storage, "", false)
}

#[test]
fn the_games_that_version_0_2_stored_open_whole() {
    let mut app = start(&serde_json::from_str(GAMES_WITH_UNDO).unwrap(), "", false);
    assert_eq!(walk(&mut app), "[]s [2]s []s [2]s [2, 7]s [2, 7, 12]s<");
    press(&mut app, "p");
    assert_eq!(walk(&mut app), "[] [1] [1, 3] [] [1]<");
}

#[test]
fn the_games_with_a_list_of_moves_open_whole() {
    let mut storage: Storage = serde_json::from_str(GAMES_WITH_MOVES).unwrap();
    let mut app = start(&storage, "", false);
    store(&mut app, &mut storage);
    assert_eq!(storage, serde_json::from_str(GAMES_WITH_MOVES).unwrap());
    assert_eq!(walk(&mut app), "[]s [1]s []s [1]s [1, 1]s [] [1]< [1, 1] []");
    assert_eq!(mark(&app), None);
}

#[test]
fn a_shown_solution_is_not_taken_for_a_win() {
    let (mut app, mut storage) = (start(&Storage::new(), "", false), Storage::new());
    press(&mut app, "nnns");
    let mut app = reloaded(&mut app, &mut storage);
    assert!(
        app.frame().html.contains("The solution takes") && app.frame().html.contains("4 of 72")
    );
}

#[test]
fn a_link_with_a_shown_solution_costs_no_earlier_fire_its_mark() {
    let mut sender = start(&Storage::new(), "", false);
    press(&mut sender, "s");
    let (link, solution) = (sender.link().unwrap().text(), steps(&sender));
    assert!(link.contains("shown") && !link.contains("moves"), "{link}");

    let mut app = start(&Storage::new(), "", false);
    fire_from(&mut app, solution[0]);
    app.open(&link, false);
    let mut app = reloaded(&mut app, &mut Storage::new());
    press(&mut app, "uy");
    assert_eq!(mark(&app), None);
    press(&mut app, "u");
    fire_from(&mut app, solution[1]);
    assert_eq!(mark(&app), Some(Mark::Par));
}

#[test]
fn the_keyboard_goes_on_from_a_win_and_the_fire_button_does_not() {
    for key in ["Enter", " "] {
        let mut app = start(&Storage::new(), "", false);
        press(&mut app, "s");
        app.press(key, "");
        press(&mut app, "h h ");
        app.dispatch(Event::Key(' '), "");
        assert!(mark(&app).is_some());
        assert!(app.press(key, "") && app.frame().html.contains("2 of 72"));
    }
}

#[test]
fn a_reload_at_any_point_changes_neither_the_list_nor_a_mark() {
    let mut marks = Vec::new();
    for seed in 0..20 {
        let (mut dice, mut storage, mut progress) = (Dice::new(seed), Storage::new(), None);
        let [mut steady, mut reloading] = [0; 2].map(|_| start(&storage, "", false));
        let mut links = Vec::new();
        for _ in 0..60 {
            links.push(steady.link().unwrap().text());
            let (link, step) = (pick(&mut dice, &links), 1 + dice.below(12) as u8);
            let keys = *pick(&mut dice, &["u", "u", "y", "r", "s", "h", "n", "p", "link", "fire"]);
            for app in [&mut steady, &mut reloading] {
                match keys {
                    "link" => app.open(link, false),
                    "fire" => fire_from(app, step),
                    "h" => {
                        press(app, keys);
                        app.play.table.act(Action::Fire);
                    }
                    _ => press(app, keys),
                }
            }
            store(&mut reloading, &mut storage);
            progress = reloading.sync(progress.clone()).or(progress);
            reloading = start(&storage, &reloading.link().unwrap().text(), true);
            reloading.sync(progress.clone());
            let [kept, stored] = [&steady, &reloading].map(|app| &app.play.table.game);
            assert_eq!(
                (kept.saved(), kept.progress()),
                (stored.saved(), stored.progress()),
                "{seed}"
            );
        }
        assert_eq!(walk(&mut steady), walk(&mut reloading), "seed {seed}");
        marks.extend(progress);
    }
    assert!(marks.len() >= 5, "only {} seeds won a mark", marks.len());
}
