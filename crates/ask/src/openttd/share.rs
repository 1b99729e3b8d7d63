//! `openttd share`.

use diagnostic::Result;
use input::{
    numbers::{percent, trimmed},
    readable,
};
use openttd::{
    Rules, at_most,
    economy::{industry::Service, sharing::Candidate, station},
    questions::share,
    typed::{Either, List, Percent, split},
    within,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Explained, Explanation, game::Game};
use crate::{Context, Question};

/// A game has room for 15 companies.
const MOST_RIVALS: usize = 14;

/// Asks how a producer's output is divided among your stations and your rivals'.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct ShareRequest {
    /// The production to divide, in units.
    amount: i64,
    /// The rating of each of your stations, in percent.
    ratings: List<Percent>,
    /// The rating of each rival's station. Join the ratings of one rival's stations with +, as in 80+50.
    rivals: List<Rival>,
    /// The ratings are in the game's points, out of 255, and not in percent.
    points: bool,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Default for ShareRequest {
    fn default() -> Self {
        Self {
            amount: 100,
            ratings: List(vec![Percent(67)]),
            rivals: List::default(),
            points: false,
            game: Game::default(),
        }
    }
}

/// The ratings of one company's stations.
struct Rival(Vec<Percent>);

readable!(Rival as Either<i64, String>, |value| {
    split(value, &['+']).iter().map(input::Value::read).collect::<Result<_>>().map(Self)
});

impl Question for ShareRequest {
    const NAME: &'static str = "openttd/share";
    type Figures = Explained<share::Answer>;

    fn answer(self, _: &mut Context) -> Result<Self::Figures> {
        at_most("rivals", self.rivals.0.len(), MOST_RIVALS)?;
        if self.ratings.0.is_empty() {
            return Err(input::Value::default().missing("ratings"));
        }
        let rivals = self.rivals.0.iter().map(|rival| ("rivals", &rival.0));
        let mut stations = Vec::new();
        for ((key, ratings), company) in [("ratings", &self.ratings.0)].into_iter().chain(rivals).zip(0..) {
            for &Percent(typed) in ratings {
                let rating = if self.points {
                    within(key, typed, 0..=255)?
                } else {
                    station::from_percent(within(key, typed, 0..=100)?)
                };
                stations.push(Candidate { company, rating });
            }
        }
        let rules = self.game.rules();
        let answer = share::answer(&share::Request { rules, amount: self.amount, stations })?;
        Ok(self.game.explained(answer, |answer| explain(answer, rules)))
    }
}

fn explain(answer: &share::Answer, rules: Rules) -> Explanation {
    let units = |share: &share::Share| share.units as f64 + share.fraction as f64 / 256.0;
    let yours: f64 = answer.stations.iter().filter(|share| share.company == 0).map(units).sum();
    let mut explanation =
        Explanation::new(format!("You get {} of the {} units.", trimmed(yours, 1), answer.amount));
    let row = |share: &share::Share| {
        let owner = if share.company == 0 { "yours".into() } else { format!("rival {}", share.company) };
        [owner, format!("{}%", station::percent(share.rating)), trimmed(units(share), 1)]
    };
    explanation.table("l", ["Station", "Rating", "Units"], answer.stations.iter().map(row));
    let service = match answer.service {
        Service::Poor => "poor",
        Service::Good => "good",
        Service::Excellent => "excellent",
    };
    explanation.say(format!(
        "All stations together get {} of the output, which counts as {service} service.",
        percent(answer.transported / answer.amount as f64),
    ));
    if rules != Rules::Wiki {
        explanation.say(
            "The best rating decides that total. The companies divide it by their best ratings, \
             and each company's stations divide its part by their own ratings.",
        );
    }
    explanation.what_if(["Your first station", "Would get"], &answer.what_if, |units| trimmed(units, 1));
    explanation
}
