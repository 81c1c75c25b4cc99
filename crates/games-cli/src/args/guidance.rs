//! Leading someone to the right command.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue};

const FLIPULL_GROUPS: [(&str, &[&str]); 3] = [
    ("Play and solve", &["play", "analyze", "solve", "replay"]),
    ("The NES cartridge", &["extract", "seeds"]),
    ("Teach and judge", &["test", "package", "generate", "check", "validate"]),
];

/// `cli`, for its help alone. clap has no headings for commands, so Flipull's are listed here.
pub fn with_groups(cli: Command) -> Command {
    cli.mut_subcommand("flipull", |game| {
        let (&heading, &literal) =
            (game.get_styles().get_header(), game.get_styles().get_literal());
        let mut list = String::new();
        for (title, names) in FLIPULL_GROUPS {
            list += &format!("{heading}{title}:{heading:#}\n");
            for command in names.iter().filter_map(|name| game.find_subcommand(name)) {
                let about = command.get_about().map(ToString::to_string).unwrap_or_default();
                list += &format!("  {literal}{:<9}{literal:#} {about}\n", command.get_name());
            }
            list += "\n";
        }
        let usage = "{about-with-newline}\n{usage-heading} {usage}\n\n";
        game.help_template(format!("{usage}{list}{{all-args}}{{after-help}}"))
            .override_usage(
                "games flipull <COMMAND> [OPTIONS]\n       games flipull [OPTIONS] [FILE]...",
            )
            .mut_subcommands(|command| command.hide(true))
    })
}

/// A game's first word is a file to solve unless it is a command. One that is no file, and is close to a
/// command, is a slip.
pub fn refuse_mistyped_command(words: &[OsString], cli: &Command) -> Result<(), clap::Error> {
    let [_, game, word, ..] = words else { return Ok(()) };
    if !word.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic) || Path::new(word).exists() {
        return Ok(());
    }
    let Some(game) = cli.find_subcommand(game) else { return Ok(()) };
    if game.find_subcommand(word).is_some() {
        return Ok(());
    }
    let commands = Command::new("games")
        .bin_name(format!("games {}", game.get_name()))
        .subcommands(game.get_subcommands().cloned());
    match commands.try_get_matches_from(&words[1..3]) {
        Err(slip) if slip.get(ContextKind::SuggestedSubcommand).is_some() => Err(slip),
        _ => Ok(()),
    }
}

/// Adds the games that have the command, if `error` is that it was given without one.
pub fn with_missing_game(mut error: clap::Error, cli: &Command) -> clap::Error {
    if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string) {
        let games = cli.get_subcommands().filter(|game| game.find_subcommand(&word).is_some());
        let tips = Vec::from_iter(games.map(|game| format!("try 'games {game} {word}'").into()));
        if !tips.is_empty() {
            error.remove(ContextKind::SuggestedSubcommand);
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
    }
    error
}
