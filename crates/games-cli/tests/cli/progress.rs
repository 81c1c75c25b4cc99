//! Coming back to the game.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::rc::Rc;

use tempfile::TempDir;

use crate::data;
use crate::window::Window;

fn file(home: &TempDir) -> PathBuf {
    home.path().join(".local/share/games/flipull-progress.json")
}

fn home_with(text: &str) -> Rc<TempDir> {
    let home = TempDir::new().unwrap();
    fs::create_dir_all(file(&home).parent().unwrap()).unwrap();
    fs::write(file(&home), text).unwrap();
    Rc::new(home)
}

/// The book's first puzzle takes two fires.
fn win(window: &mut Window) {
    for hint in ["2 more", "1 more"] {
        window.press("h");
        window.shows(hint);
        window.press(" ");
    }
    window.shows("which is par");
}

fn quit(mut window: Window) -> Rc<TempDir> {
    window.press("q");
    assert_eq!(window.program.ends(), Some(0));
    window.home
}

#[test]
fn the_game_goes_on_where_it_was_left() {
    let mut window = Window::open("$games flipull play");
    window.shows("Flipull 1 of");
    win(&mut window);
    let mut window = Window::open_in(quit(window), "$games flipull play");
    window.shows("Flipull 2 of");
    window.press("c");
    window.shows("1★");
}

#[test]
fn what_another_game_saved_meanwhile_is_kept() {
    let mut window =
        Window::open_in(home_with(r#"{"version":1,"puzzles":{}}"#), "$games flipull play");
    window.shows("Flipull 1 of");
    fs::write(file(&window.home), data("progress/version-1.json")).unwrap();
    fs::set_permissions(file(&window.home), fs::Permissions::from_mode(0o640)).unwrap();
    win(&mut window);
    let home = quit(window);
    assert_eq!(fs::metadata(file(&home)).unwrap().permissions().mode() & 0o777, 0o640);
    let saved = fs::read_to_string(file(&home)).unwrap();
    assert_eq!([saved.matches("\"par\"").count(), saved.matches("\"solved\"").count()], [2, 1]);
}

#[test]
fn a_damaged_newer_or_read_only_file_is_left_alone() {
    let sample = data("progress/version-1.json");
    for (text, mode, cause) in [
        (&sample[..40], 0o644, "damaged"),
        ("{\"version\":2}", 0o644, "newer"),
        (&sample, 0o444, "read-only"),
    ] {
        let home = home_with(text);
        fs::set_permissions(file(&home), fs::Permissions::from_mode(mode)).unwrap();
        let mut window = Window::open_in(home, "$games flipull play");
        window.shows("Flipull 1 of");
        win(&mut window);
        window.shows("progress is not saved");
        window.shows(cause);
        assert_eq!(fs::read_to_string(file(&quit(window))).unwrap(), text);
    }
}

#[test]
fn several_files_are_one_game_and_a_step_can_be_clicked() {
    let mut window =
        Window::open("$games flipull play flipull/sample.in flipull/walled.in --case 4");
    window.shows("Flipull 4 of 10");
    window.press("nppp");
    window.shows("2 of 10: Pipes");
    // Two presses of the left button, on the line of step 4.
    window.press(&"\x1b[<0;30;11M".repeat(2));
    window.shows("Blocks  14");
}
