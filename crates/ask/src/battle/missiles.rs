//! `battle/missiles`.

use battle::missiles::{self, Launch, Missiles};
use diagnostic::{Code, Diagnostic, Result};
use input::Whole;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Dice, ScenarioKeys, scenario::blame};
use crate::{Context, Question, Text};

/// A number of missiles.
pub type MissileCount = Whole<0, 1_000_000_000>;

/// A level of research.
pub type Level = Whole<0, 1000>;

/// Asks how many of OGame's interplanetary missiles clear a defence, and what a salvo destroys.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleMissilesRequest")]
pub struct MissilesRequest {
    /// The scenario. It may be left out if `defender` is given.
    pub scenario: Option<Text>,
    /// The file that the scenario's `designs_file` names.
    pub designs: Option<Text>,
    /// A pasted text, to take the attacker's research from.
    pub attacker: Option<Text>,
    /// A pasted espionage report or a CSV, to take the defender from.
    pub defender: Option<Text>,
    /// A server's serverData.xml, to take its speed and its size from.
    pub server: Option<Text>,
    /// Whether to take what a pasted text does not show of the defender as empty.
    #[serde(default)]
    pub unseen_as_empty: bool,
    /// The attacker's level of Weapons Technology, in place of the scenario's.
    pub weapons: Option<Level>,
    /// The defender's, in place of the scenario's.
    pub anti_ballistic_missiles: Option<MissileCount>,
    /// How many missiles to fire.
    pub salvo: Option<MissileCount>,
    /// The defence that the salvo is aimed at. By default it is the first in the game's order.
    pub target: Option<String>,
    /// Which guess at the defender to fire at. By default it is the one that takes the most missiles.
    pub guess: Option<String>,
}

impl Question for MissilesRequest {
    const NAME: &'static str = "battle/missiles";
    type Figures = Missiles;

    fn answer(self, context: &mut Context) -> Result<Missiles> {
        if self.target.is_some() && self.salvo.is_none() {
            let error = Diagnostic::new("a `target` needs a `salvo` to be aimed at it").code(Code::Missing);
            return Err(error.of_key("salvo").hint("say how many missiles to fire"));
        }
        let Self { scenario, designs, attacker, defender, server, unseen_as_empty, .. } = self;
        let texts = ScenarioKeys {
            scenario,
            designs,
            attacker,
            defender,
            server,
            unseen_as_empty,
            dice: Dice::default(),
        };
        let checked = missiles::check(texts.read(context)?.setup, self.weapons.map(|level| level.0));
        let scenario =
            checked.map_err(|error| if error.key.is_some() { error } else { blame("scenario", error) })?;
        context.warn(scenario.warnings().iter().cloned());

        let launch = Launch {
            missiles: self.salvo.map(|count| count.0),
            target: self.target.as_deref(),
            anti_ballistic_missiles: self.anti_ballistic_missiles.map(|count| count.0),
        };
        let found = missiles::fire(&scenario, self.guess.as_deref(), launch)?;
        if found.anti_ballistic_missiles.is_none() && !found.defences.is_empty() {
            let warning = Diagnostic::new(
                "the defender's anti-ballistic missiles are not known, and each of them needs one more missile",
            );
            let hint = "give their number as `anti_ballistic_missiles`, even if it is 0";
            context.warn([warning.code(Code::Unseen).of_key("anti_ballistic_missiles").hint(hint)]);
        }
        Ok(found)
    }
}
