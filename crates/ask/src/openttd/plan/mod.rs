//! `openttd plan`.

mod explain;

use diagnostic::{Code, Diagnostic, Result};
use input::readable;
use openttd::{
    Currency, Settings,
    plan::{self, Figures, Plan, Rank},
    save::Save,
    typed::{List, split},
    vehicles::Mode,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Explained,
    game::{self, Game, Runs, Threads},
    refuse_any, save,
};
use crate::{Context, Question};

/// Asks what to build: on a route that is given by its figures, or in the saved game that is the question's file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RoutePlanRequest {
    /// The save's industry or town to start from, by its name or by a tile such as 120x45.
    from: Option<String>,
    /// The save's industry or town to deliver to.
    to: Option<String>,
    /// The save's company to plan for, by the number that the game shows. [default: the first player]
    company: Option<u16>,
    /// The cargo to carry. It is needed if there is no save. [default: in a save, each is tried]
    cargo: Option<String>,
    /// The length of the route in tiles, from sign to sign. It is needed if there is no save.
    distance: Option<i64>,
    /// The units produced a month, as the game shows them. For passengers or mail, that is at each end. It is needed if there is no save.
    production: Option<i64>,
    /// The year, which decides what is on sale. It is needed if there is no save.
    year: Option<i64>,
    /// The most to spend on the vehicles and the line. [default: in a save, what the company has and can borrow]
    budget: Option<openttd::typed::Money>,
    /// What to rank the routes by: profit or payback.
    rank: Rank,
    /// The kinds of transport to try: some of train, road, ship and aircraft. [default: all]
    mode: List<Mode>,
    /// The length of a rail station, in tiles. [default: that of the train, up to 7]
    platform: Option<i64>,
    /// How many platforms a station has, if there are several trains. [default: 2]
    platforms: Option<i64>,
    /// Each hill as AFTER:CLIMB:LEVEL, which are the tiles before it, the tiles uphill and the tiles along its top.
    hills: List<Hill>,
    /// How many times to simulate each of the best routes. [default: up to 8]
    runs: Option<Runs>,
    /// The seed of the dice. The same seed gives the same answer. [default: 1]
    seed: Option<u64>,
    /// How many threads to use. The answer is the same. [default: one for each core]
    threads: Option<Threads>,
    /// The game's settings as NAME=NUMBER, such as vehicle.freight_trains=3.
    set: Option<Settings>,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

/// A plan is advice to act on, so asking twice must not give two.
const USUAL_SEED: u64 = 1;

struct Hill([i64; 3]);

readable!(Hill as Vec<i64>, |value| {
    match &value.list().iter().flat_map(|part| split(part, &[':'])).collect::<Vec<_>>()[..] {
        [after, climb] => Ok(Self([after.read()?, climb.read()?, 0])),
        [after, climb, level] => Ok(Self([after.read()?, climb.read()?, level.read()?])),
        _ => Err(value
            .must_be("AFTER:CLIMB:LEVEL")
            .hint("for a hill after 17 tiles that climbs for 4 and is level for 3, write 17:4:3")),
    }
});

impl Question for RoutePlanRequest {
    const NAME: &'static str = "openttd/plan";
    type Figures = Explained<Plan>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let has_save = context.job.file.is_some();
        self.check_keys(has_save)?;
        let save = has_save.then(|| save::open(context)).transpose()?;
        let currency = self
            .game
            .currency
            .or(save.as_ref().map(|save| save.locale.currency()))
            .unwrap_or(Currency::POUND);
        let plan = match &save {
            Some(save) => self.in_save(save, currency, context)?,
            None => self.by_figures(currency, context)?,
        };
        let scope = match (has_save, &self.from) {
            (false, _) => explain::Scope::Figures,
            (true, Some(_)) => explain::Scope::TwoPlaces,
            (true, None) => explain::Scope::WholeMap,
        };
        Ok(self.game.explained(plan, |plan| explain::explain(plan, scope, currency, context.job.charts)))
    }
}

fn missing(key: &str, hint: &str) -> Diagnostic {
    Diagnostic::new(format!("`{key}` is missing")).code(Code::Missing).of_key(key).hint(hint)
}

impl RoutePlanRequest {
    fn check_keys(&self, has_save: bool) -> Result<()> {
        if !has_save {
            let keys = [
                ("from", self.from.is_some()),
                ("to", self.to.is_some()),
                ("company", self.company.is_some()),
            ];
            return refuse_any(keys, "needs a saved game", "give the save, or leave this out");
        }
        let told_by_a_save = [
            ("distance", self.distance.is_some()),
            ("production", self.production.is_some()),
            ("year", self.year.is_some()),
            ("rules", self.game.rules.is_some()),
            ("climate", self.game.climate.is_some()),
            ("set", self.set.is_some()),
        ];
        refuse_any(told_by_a_save, "comes from the save", "leave it out")?;
        let hint = "name both ends, or neither to search the whole map";
        match (&self.from, &self.to) {
            (Some(_), None) => Err(missing("to", hint)),
            (None, Some(_)) => Err(missing("from", hint)),
            _ => Ok(()),
        }
    }

    fn search(&self, currency: Currency) -> Result<plan::Request> {
        let budget = self.budget.map(|budget| budget.in_pounds("budget", currency, 0)).transpose()?;
        Ok(plan::Request {
            rank: self.rank,
            budget,
            modes: self.mode.0.clone(),
            platform: self.platform,
            platforms: self.platforms,
            hills: self.hills.0.iter().map(|hill| hill.0).collect(),
            seed: self.seed.unwrap_or(USUAL_SEED),
            runs: self.runs.map(|runs| runs.0),
            threads: game::threads(self.threads),
        })
    }

    fn by_figures(&self, currency: Currency, context: &mut Context) -> Result<Plan> {
        let missing =
            |key| missing(key, "a plan needs a saved game, or else the cargo, distance, production and year");
        let figures = Figures {
            rules: self.game.rules(),
            climate: self.game.climate(),
            settings: self.set.unwrap_or_default(),
            cargo: game::cargo(self.cargo.as_deref(), self.game.climate())?
                .ok_or_else(|| missing("cargo"))?,
            distance: self.distance.ok_or_else(|| missing("distance"))?,
            production: self.production.ok_or_else(|| missing("production"))?,
            year: self.year.ok_or_else(|| missing("year"))?,
        };
        if figures.settings.economy == 0 || figures.settings.recessions == 1 {
            let warning =
                Diagnostic::new("a plan keeps production as it is, so the economy's settings change nothing");
            context.warn([warning
                .code(Code::Unused)
                .of_key("set")
                .hint("to try them, set them in the plan's route file")]);
        }
        plan::plan(&figures, &self.search(currency)?, context.job.cancel)
    }

    fn in_save(&self, save: &Save, currency: Currency, context: &Context) -> Result<Plan> {
        let cargo = game::cargo(self.cargo.as_deref(), save.climate)?;
        let company = save.company(self.company.map(usize::from))?;
        let search = self.search(currency)?;
        match (&self.from, &self.to) {
            (Some(from), Some(to)) => {
                plan::between(save, company, [from, to], cargo, &search, context.job.cancel)
            }
            _ => plan::next_builds(save, company, cargo, &search, context.job.cancel),
        }
    }
}
