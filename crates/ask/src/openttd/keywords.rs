//! A question's flags as a request's keys, and as the fields of a form.

use clap::{
    Arg, ArgAction, Args, Command, FromArgMatches,
    error::{ContextKind, ErrorKind},
};
use diagnostic::Diagnostic;
use input::names;
use serde_json::{Value, json};

use super::{Game, Question};
use crate::{Keys, Remark, request::Result};

fn command<Q: Question>() -> Command {
    let save = Arg::new("save").long("save").action(ArgAction::SetTrue).hide(true);
    Game::augment_args(Q::augment_args(Command::new("question").no_binary_name(true).disable_help_flag(true)))
        .arg(save)
}

fn key(flag: &Arg) -> String {
    flag.get_long().unwrap_or(flag.get_id().as_str()).replace('-', "_")
}

/// A flag with this value, as it would be typed after the command.
pub fn word(flag: &Arg, value: &str) -> diagnostic::Result<Option<String>> {
    let Some(long) = flag.get_long() else { return Ok(Some(value.trim_start_matches('-').into())) };
    if flag.get_value_delimiter().is_some() {
        let items: Vec<_> = value.split([',', ';', ' ']).filter(|item| !item.is_empty()).collect();
        Ok(Some(format!("--{long}={}", items.join(","))))
    } else if flag.get_action().takes_values() {
        Ok(Some(format!("--{long}={value}")))
    } else {
        let answers =
            [("yes", true), ("no", false), ("true", true), ("false", false), ("1", true), ("0", false)];
        Ok(names::choose(long, value, &answers)?.then(|| format!("--{long}")))
    }
}

/// A list is its items, a list within it is set off by colons, and an object is its `NAME=VALUE` pairs.
fn typed(value: &Value, separator: &str) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Array(items) => items.iter().map(|item| typed(item, ":")).collect::<Vec<_>>().join(separator),
        Value::Object(pairs) => pairs
            .iter()
            .map(|(name, value)| format!("{name}={}", typed(value, ":")))
            .collect::<Vec<_>>()
            .join(","),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Reads keys as the command line reads its flags, so that defaults, limits and messages are the same.
pub(super) fn read<Q: Question>(keys: &Keys, has_save: bool) -> Result<(Q, Game)> {
    let command = command::<Q>();
    let flags: Vec<_> = command
        .get_arguments()
        .filter(|flag| !flag.is_hide_set())
        .map(|flag| (key(flag), flag.clone()))
        .collect();
    let (flags, mut words) = (
        Vec::from_iter(flags.iter().map(|(key, flag)| (key.as_str(), flag))),
        Vec::from_iter(has_save.then(|| "--save".into())),
    );
    for (name, value) in
        keys.iter().map(|(name, value)| (name, typed(value, ","))).filter(|(_, value)| !value.is_empty())
    {
        let flag = names::choose("key", name, &flags).map_err(|error| Remark::at(name, error))?;
        if has_save && super::plan::TOLD_BY_A_SAVE.contains(&flag.get_id().as_str()) {
            return Err(Remark::at(
                name,
                Diagnostic::new(format!("`{name}` comes from the save")).hint("leave it out"),
            ));
        }
        words.extend(word(flag, &value).map_err(|error| Remark::at(name, error))?);
    }
    let read = command
        .try_get_matches_from(words)
        .and_then(|found| Ok((Q::from_arg_matches(&found)?, Game::from_arg_matches(&found)?)));
    read.map_err(|error| {
        let flag = error.get(ContextKind::InvalidArg).map_or(String::new(), ToString::to_string);
        let name = flag
            .split([' ', ','])
            .next()
            .unwrap_or("")
            .trim_matches(['-', '[', ']', '<', '>'])
            .to_lowercase()
            .replace('-', "_");
        let (text, is_missing) = (error.to_string(), error.kind() == ErrorKind::MissingRequiredArgument);
        let lines: Vec<_> = text
            .trim_start_matches("error: ")
            .lines()
            .take_while(|line| !line.is_empty())
            .map(str::trim)
            .collect();
        Remark::at(
            &name,
            Diagnostic::new(if is_missing { format!("`{name}` is missing") } else { lines.join(" ") }),
        )
    })
}

/// Each flag's key, its help and its default.
pub(super) fn form<Q: Question>() -> Value {
    let field = |flag: &Arg| {
        json!({
            "key": key(flag),
            "help": flag.get_help().map(ToString::to_string),
            "default": flag.get_default_values().first().map(|value| value.to_string_lossy()),
            "is_switch": !flag.get_action().takes_values(),
            "is_of_game": flag.get_help_heading().is_some(),
        })
    };
    command::<Q>().get_arguments().filter(|flag| !flag.is_hide_set()).map(field).collect()
}
