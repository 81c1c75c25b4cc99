//! The games that the page stores. A browser test presses Play's controls at random.

use std::collections::BTreeMap;

use super::{VERSION_1, answered, fire_from};
use crate::page::App;
use crate::page::event::Event;
use crate::page::shelf::Change;

const GAMES: &str = include_str!("../../../../../testdata/links/version-1-games.json");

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
