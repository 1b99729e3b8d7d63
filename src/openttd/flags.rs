//! A calculator's flags, which are the keys of its request.

use std::marker::PhantomData;

use ask::{
    Question,
    openttd::{Field, form},
};
use clap::{Arg, ArgAction, ArgMatches, Command, parser::ValueSource};
use input::{Content, Value};

/// The flags that were typed, as the keys of a `Q`. Defaults and limits are left to the request.
pub(super) struct Flags<Q> {
    pub(super) keys: Value,
    question: PhantomData<Q>,
}

fn flag(field: Field, command: &str) -> Arg {
    let default = field.default.map_or(String::new(), |default| format!(" [default: {default}]"));
    let flag = Arg::new(field.key.clone()).help(field.help + &default);
    let flag = flag.help_heading(field.is_of_game.then_some("Your game"));
    let long = field.key.replace('_', "-");
    if field.is_switch {
        return flag.long(long).action(ArgAction::SetTrue);
    }
    let flag = flag.value_name(if field.is_number { "N".into() } else { field.key.to_uppercase() });
    // As in `openttd speed 80`, a key with the command's own name needs no flag.
    if field.key == command {
        flag.value_name(field.key.to_uppercase()).allow_negative_numbers(true)
    } else {
        flag.long(long).action(ArgAction::Append).allow_hyphen_values(field.is_number)
    }
}

impl<Q: Question> clap::Args for Flags<Q> {
    fn augment_args(command: Command) -> Command {
        let name = Q::NAME.trim_start_matches("openttd/");
        command.args(form::<Q>().into_iter().map(|field| flag(field, name)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Q: Question> clap::FromArgMatches for Flags<Q> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self { keys: Value::default(), question: PhantomData };
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let is_typed = |field: &Field| matches.value_source(&field.key) == Some(ValueSource::CommandLine);
        for Field { key, .. } in form::<Q>().into_iter().filter(is_typed) {
            let words = matches.get_raw(&key).into_iter().flatten();
            let mut values: Vec<_> = words.map(|word| Value::new(&key, &*word.to_string_lossy())).collect();
            self.keys.set(if values.len() == 1 {
                values.remove(0)
            } else {
                Value::new(&key, Content::List(values))
            });
        }
        Ok(())
    }
}
