//! `openttd town`.

use diagnostic::Result;
use input::numbers::counted;
use openttd::{
    economy::town::{Growth, Tolerance},
    questions::town,
    typed::List,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Explained, Explanation, game::Game, rounded};
use crate::{Context, Question};

/// Asks what a local authority thinks of you, and how fast its town grows.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct TownRequest {
    /// Your rating in the town now, from -1000 to 1000.
    rating: i64,
    /// What you do, in order, each as DEED or DEED:TIMES. The deeds are clear-trees, plant-trees, house, road,
    /// road-end, bridge, tunnel, upgrade-bridge, station, bribe and bribe-discovered.
    deeds: List<String>,
    /// How many months pass after that.
    months: i64,
    /// How many of your stations in the town were used in the last 50 days.
    active: i64,
    /// How many of your stations in the town were not used in that time.
    idle: i64,
    /// The council's attitude: lenient, tolerant, hostile or permissive.
    council: Tolerance,
    /// How many houses the town has.
    houses: i64,
    /// The town is a city.
    city: bool,
    /// You are funding new buildings.
    funded: bool,
    /// The town lies in snow or desert, and does not get the food or water that it needs.
    starved: bool,
    /// The game's setting for town growth, from 0 (none) to 4 (very fast).
    growth: i64,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Default for TownRequest {
    fn default() -> Self {
        Self {
            rating: 500,
            deeds: List::default(),
            months: 0,
            active: 0,
            idle: 0,
            council: Tolerance::Lenient,
            houses: 30,
            city: false,
            funded: false,
            starved: false,
            growth: 2,
            game: Game::default(),
        }
    }
}

impl Question for TownRequest {
    const NAME: &'static str = "openttd/town";
    type Figures = Explained<town::Answer>;

    fn answer(self, _: &mut Context) -> Result<Self::Figures> {
        let growth = Growth {
            houses: self.houses,
            active_stations: self.active,
            is_city: self.city,
            is_funded: self.funded,
            is_starved: self.starved,
            setting: self.growth,
        };
        let answer = town::answer(&town::Request {
            rules: self.game.rules(),
            rating: self.rating,
            deeds: self.deeds.0,
            months: self.months,
            idle_stations: self.idle,
            tolerance: self.council,
            growth,
        })?;
        Ok(self.game.explained(answer, |answer| explain(answer, growth, &self.game)))
    }
}

fn explain(answer: &town::Answer, growth: Growth, game: &Game) -> Explanation {
    let may = if answer.station_allowed { "may" } else { "may not" };
    let mut explanation = Explanation::new(format!(
        "The town rates you {} ({}), so you {may} build a station.",
        answer.label, answer.rating
    ));
    let step = |step: &town::Step| {
        [step.step.clone(), step.done.to_string(), step.refused.to_string(), step.rating.to_string()]
    };
    explanation.table(
        "l",
        ["Step", "Times done", "Times refused", "Rating after it"],
        answer.steps.iter().map(step),
    );
    explanation.say(format!("Your rating now changes by {:+} a month.", answer.monthly_change));
    if !answer.station_allowed {
        explanation.list([
            answer.months_until_station.map_or(
                "Waiting will not help while your idle stations lower the rating.".into(),
                |months| format!("You may build one after waiting {}.", counted(months, "month")),
            ),
            format!(
                "Planting trees on {} allows it at once.",
                counted(answer.trees_until_station, "empty tile")
            ),
            format!(
                "So does paying {} of {}, unless you are found out.",
                counted(answer.bribes_until_station, "bribe"),
                game.money(answer.bribe_price)
            ),
        ]);
    }
    explanation.say(match answer.growth_days {
        Some(days) => format!("The town tries to grow every {} days.", rounded(days)),
        None if growth.is_starved => "The town does not grow, because it lacks food or water.".into(),
        None => "The town does not grow, because the game's town growth is set to none.".into(),
    });
    explanation.what_if(["With", "Days between its tries"], &answer.what_if, rounded);
    explanation
}
