//! The texts that make up a scenario: its own, its file of designs, and what stands in for a side.

use std::ops::Range;

use battle::{Game, Scenario, Setup, Side, import::Import};
use diagnostic::{Code, Diagnostic, Result};
use input::Value;
use schemars::JsonSchema;
use serde::Deserialize;

use super::terms::Dice;
use crate::{Context, Text};

/// A battle, and the dice to fight it with.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ScenarioKeys {
    /// The scenario. It may be left out if `attacker` and `defender` are given.
    pub scenario: Option<Text>,
    /// The file that the scenario's `designs_file` names.
    pub designs: Option<Text>,
    /// A pasted fleet list or a CSV, to take the attacker from.
    pub attacker: Option<Text>,
    /// A pasted espionage report or a CSV, to take the defender from.
    pub defender: Option<Text>,
    /// An OGame server's `serverData.xml`, to take the settings from.
    pub server: Option<Text>,
    /// Whether to take what a pasted text does not show as empty, and research as level 0.
    #[serde(default)]
    pub unseen_as_empty: bool,
    /// The dice.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub dice: Dice,
}

/// The name of the file of designs that a scenario or a campaign wants, and its place in the text.
///
/// A front end that can read files sends it as `designs`. A mistake in the text is left for the question to tell.
pub fn designs_file(text: &str) -> Option<(String, Range<usize>)> {
    let root = Value::parse(text).ok()?;
    let name = battle::designs_file(&root)?;
    Some((name.text().ok()?.into(), name.span.clone()?))
}

/// Says what a text is that stands where a scenario should, and where it belongs.
fn no_scenario(import: &Import) -> Diagnostic {
    let what = match import.sides()[..] {
        _ if import.is_sheet() => "a spreadsheet of groups",
        [] => "a server's settings",
        [Side::Attacker] => "a fleet",
        [Side::Defender] => "an espionage report or a list of defences",
        _ => "a pasted battle",
    };
    let hint = if import.sides().is_empty() {
        "give it beside a scenario, as in `battle odds raid.toml --server serverData.xml`"
    } else if import.is_sheet() {
        "give a side's sheet as `--attacker` or `--defender`, or name a sheet of designs as a scenario's `designs_file`"
    } else {
        "give each side's text by itself, as in `battle odds --attacker fleet.txt --defender report.txt`, \
        or make a scenario of it with `battle import`"
    };
    Diagnostic::new(format!("this is {what}, not a scenario")).code(Code::WrongFile).hint(hint)
}

/// A scenario's or a campaign's values, with its designs among them. It must be the question's first text.
pub(super) fn read_with_designs(
    context: &mut Context,
    key: &'static str,
    text: &Text,
    designs: Option<&Text>,
) -> Result<Value> {
    let read = |text: &str, _| match Import::read_unless_toml(text) {
        Some(import) => Err(no_scenario(&import?)),
        None => Value::parse(text),
    };
    let mut root = context.read(key, text, read)?;
    if let Some(designs) = designs {
        let rules = root.get("rules").and_then(|rules| rules.choice("game", &Game::by_key()).ok());
        let read = |text: &str, start| {
            Ok(Import::designs(text, rules)?.map_or_else(|| Value::parse(text), Ok)?.shifted(start))
        };
        let file = context.read("designs", designs, read)?;
        battle::add_designs(&mut root, &file).map_err(|error| blame("designs", error))?;
    }
    Ok(root)
}

/// An error with no place and no key of its own is in the text under `key`.
pub(super) fn blame(key: &str, error: Diagnostic) -> Diagnostic {
    if error.span.is_none() { error.of_key(key) } else { error }
}

/// A scenario as it is put together from its texts.
pub(super) struct Assembly<'a> {
    /// `None` until a text has told its game.
    setup: Option<Setup>,
    /// The scenario's own, whose comments are kept when it is saved.
    text: Option<&'a str>,
}

impl<'a> Assembly<'a> {
    pub(super) fn start(
        context: &mut Context,
        scenario: Option<&'a Text>,
        designs: Option<&Text>,
    ) -> Result<Self> {
        // A text that has both sides is as good as a scenario.
        let is_battle = |text: &&Text| matches!(Import::read_unless_toml(&text.text), Some(Ok(import)) if import.sides().len() == Side::BOTH.len());
        if let Some(battle) = scenario.filter(is_battle) {
            let mut assembly = Self { setup: None, text: None };
            assembly.import(context, "scenario", battle, None, None)?;
            return Ok(assembly);
        }
        let read = |text| Setup::read(read_with_designs(context, "scenario", text, designs)?);
        Ok(Self { setup: scenario.map(read).transpose()?, text: scenario.map(|it| it.text.as_str()) })
    }

    /// Puts the groups of a pasted text or a sheet in place of those of its side.
    pub(super) fn import(
        &mut self,
        context: &mut Context,
        key: &'static str,
        text: &Text,
        rules: Option<Game>,
        side: Option<Side>,
    ) -> Result<Import> {
        let known = self.setup.as_ref().map(Setup::game);
        if let Some((rules, known)) = rules.zip(known).filter(|(rules, known)| rules != known) {
            let error = Diagnostic::new(format!("the scenario's rules are {known}'s, not {rules}'s"));
            return Err(error.code(Code::Conflict).of_key("rules").hint("leave `rules` out"));
        }
        let read = |text: &str, start| Ok((Import::read(text, known.or(rules), side)?, start));
        let (import, start) = context.read(key, text, read)?;
        let setup = self.setup.get_or_insert_with(|| Setup::blank(import.rules));
        context.warn(import.put_into(setup, start..start + text.text.len() + 1)?);
        Ok(import)
    }

    /// Puts a server's settings in place of the scenario's.
    pub(super) fn import_server(&mut self, context: &mut Context, text: Option<&Text>) -> Result<()> {
        let Some(text) = text else { return Ok(()) };
        if self.setup.as_ref().is_some_and(|setup| setup.game() != Game::Ogame)
            || !Import::is_of_server(&text.text)
        {
            let error = Diagnostic::new("only OGame's settings can be given, as a serverData.xml")
                .code(Code::WrongFile);
            return Err(error
                .of_key("server")
                .hint("give the file that your server has at /api/serverData.xml"));
        }
        self.import(context, "server", text, Some(Game::Ogame), None).map(drop)
    }

    pub(super) fn finish(self) -> Result<Written> {
        let setup = self.setup.ok_or_else(|| {
            let error = Diagnostic::new("`scenario` is missing").code(Code::Missing).of_key("scenario");
            error.hint("give a scenario, or an `attacker` and a `defender`")
        })?;
        Ok(Written { text: self.text.map_or_else(|| Setup::blank_text(setup.game()), String::from), setup })
    }
}

/// A scenario that can be changed, checked and saved.
pub(super) struct Written {
    pub(super) setup: Setup,
    pub(super) text: String,
}

impl Written {
    /// Checks it, and adds its doubts to the answer's.
    pub(super) fn check(&self, context: &mut Context) -> Result<Scenario> {
        let scenario = self.setup.check().map_err(|error| blame("scenario", error))?;
        context.warn(scenario.warnings().iter().cloned());
        Ok(scenario)
    }

    /// As one file, which can be kept in any folder.
    pub(super) fn to_text(&self) -> Result<String> {
        self.setup.save_over(&self.text)
    }
}

impl ScenarioKeys {
    pub(super) fn read(&self, context: &mut Context) -> Result<Written> {
        let mut assembly = Assembly::start(context, self.scenario.as_ref(), self.designs.as_ref())?;
        for (side, text) in Side::BOTH.into_iter().zip([&self.attacker, &self.defender]) {
            if let Some(text) = text {
                assembly.import(context, side.key(), text, None, Some(side))?;
            }
        }
        assembly.import_server(context, self.server.as_ref())?;
        let mut written = assembly.finish()?;
        if self.unseen_as_empty {
            written.setup.take_unseen_as_empty();
        }
        Ok(written)
    }
}
