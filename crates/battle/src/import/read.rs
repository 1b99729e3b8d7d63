//! From a text to what it says, whatever its kind.

use diagnostic::{Code, Diagnostic, Result};
use input::{Content, Value};

use super::{
    found::{Import, Target},
    ogame, report, sheet,
};
use crate::{engine::Side, rules::Game};

/// Whether any line is a TOML heading, or gives a key its value.
fn is_toml(text: &str) -> bool {
    let is_key = |key: &str| {
        let key = key.trim().trim_matches(['[', ']', '"']);
        key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    text.split(['\n', '\r']).any(|line| {
        line.split_once('=')
            .map_or(line.trim_start().starts_with('[') && is_key(line), |(key, _)| is_key(key))
    })
}

impl Import {
    /// Reads a text. Without `rules`, a sheet's columns tell its game. `side` is whose it is, unless it names both.
    pub fn read(text: &str, rules: Option<Game>, side: Option<Side>) -> Result<Self> {
        if let Some(import) = report::read(text, side) {
            return import.and_then(|import| match rules.filter(|&rules| rules != import.rules) {
                Some(rules) => {
                    Err(Diagnostic::new(format!("this report is of {}, not of {rules}", import.rules))
                        .code(Code::WrongFile)
                        .hint("import it into a scenario of its own game"))
                }
                None => Ok(import),
            });
        }
        input::check_text(text)?;
        let export = ogame::read_export(text, side).filter(|_| rules.is_none_or(|game| game == Game::Ogame));
        let mut import = match (export.map_or_else(|| sheet::read(text, rules), |it| it.map(Some))?, rules) {
            (Some(import), _) => import,
            (None, None | Some(Game::Ogame)) => ogame::read(text, side)?,
            (None, Some(game)) => {
                let error =
                    Diagnostic::new(format!("this is no sheet of {game}'s groups")).code(Code::WrongFile);
                return Err(error.hint("give it a header with `name`, `count` and the other keys of a group"));
            }
        };
        match (&mut import.parts[..], side) {
            ([only], Some(side)) if only.is_named && only.side != side => {
                let message =
                    format!("this text is the {}'s, and is given as the {}'s", only.side.key(), side.key());
                let error = Diagnostic::new(message).code(Code::Conflict).at(only.start.clone());
                return Err(error.hint("swap the two files, or change the side that this one names"));
            }
            ([only], Some(side)) => only.side = side,
            _ => {}
        }
        Ok(import)
    }

    /// Whether a text is an OGame server's `serverData.xml`.
    pub fn is_of_server(text: &str) -> bool {
        text.contains(ogame::SERVER_TAG)
    }

    /// Reads each espionage report of a text. One that cannot be read does not spoil the others.
    pub fn targets(text: &str) -> Result<Vec<Target>> {
        input::check_text(text)?;
        ogame::targets(text)
    }

    /// Reads a text that was given in place of a scenario. `None` if it is TOML, even with mistakes, or nothing that is known.
    pub fn read_unless_toml(text: &str) -> Option<Result<Self>> {
        if is_toml(text) {
            return None;
        }
        Some(Self::read(text, None, None))
            .filter(|read| !read.as_ref().is_err_and(|it| it.code == Code::WrongFile))
    }

    /// A sheet's rows as a file of designs. `None` if the text is no sheet.
    pub fn designs(text: &str, rules: Option<Game>) -> Result<Option<Value>> {
        if is_toml(text) {
            return Ok(None);
        }
        let Some(sheet) = sheet::read(text, rules)? else { return Ok(None) };
        let mut designs: Vec<_> = sheet.parts.into_iter().flat_map(|part| part.units).collect();
        for design in &mut designs {
            design.key = "designs".into();
            design.take("count");
            design.take("wave");
        }
        Ok(Some(Value::new("", Content::Table(vec![Value::new("designs", Content::List(designs))]))))
    }
}
