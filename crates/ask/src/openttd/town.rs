//! `openttd town`.

use input::names;
use openttd::{
    economy::town::{Growth, Tolerance},
    questions::town,
};

use super::{
    Game, Given, Question, Report,
    flags::{named, whole},
    rounded,
};
use diagnostic::Result;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Your rating now, from -1000 to 1000
    #[arg(long, default_value = "500", allow_negative_numbers = true, value_parser = whole)]
    rating: i64,
    /// What you do, in order: clear-trees, plant-trees, house, road, road-end, bridge, tunnel, upgrade-bridge, station, bribe, bribe-discovered
    #[arg(long, value_name = "DEED[:TIMES]", value_delimiter = ',')]
    deeds: Vec<String>,
    /// The months that then pass
    #[arg(long, default_value_t = 0)]
    months: i64,
    /// Your stations in the town that were used in the last 50 days
    #[arg(long, default_value_t = 0)]
    active: i64,
    /// Those that were not
    #[arg(long, default_value_t = 0)]
    idle: i64,
    /// The council's attitude: lenient, tolerant, hostile or permissive
    #[arg(long, default_value = "lenient", value_parser = named(council))]
    council: Tolerance,
    /// The town's houses
    #[arg(long, default_value = "30", value_parser = whole)]
    houses: i64,
    /// It is a city
    #[arg(long)]
    city: bool,
    /// New buildings are being funded
    #[arg(long)]
    funded: bool,
    /// It lies in snow or desert, and lacks the food or water that it needs
    #[arg(long)]
    starved: bool,
    /// The setting of town growth, from 0 (none) to 4 (very fast)
    #[arg(long, default_value_t = 2)]
    growth: i64,
}

fn council(typed: &str) -> Result<Tolerance> {
    use Tolerance::{Hostile, Lenient, Permissive, Tolerant};
    let attitudes =
        [("lenient", Lenient), ("tolerant", Tolerant), ("hostile", Hostile), ("permissive", Permissive)];
    names::choose("attitude", typed, &attitudes)
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let answer = town::answer(&town::Request {
            rules: game.rules(),
            rating: self.rating,
            deeds: self.deeds.clone(),
            months: self.months,
            idle_stations: self.idle,
            tolerance: self.council,
            growth: Growth {
                houses: self.houses,
                active_stations: self.active,
                is_city: self.city,
                is_funded: self.funded,
                is_starved: self.starved,
                setting: self.growth,
            },
        })?;
        let station = if answer.station_allowed { "allowed" } else { "refused" };
        let mut report =
            Report::new(&answer, format!("{} ({}): a station is {station}", answer.label, answer.rating));
        let step = |step: &town::Step| {
            [step.step.clone(), step.done.to_string(), step.refused.to_string(), step.rating.to_string()]
        };
        report.table("l", ["After", "Done", "Refused", "Rating"], answer.steps.iter().map(step));
        report.say(format!("The rating now moves by {:+} a month.", answer.monthly_change));
        if !answer.station_allowed {
            let ways = [
                [
                    "months of waiting".into(),
                    answer.months_until_station.map_or("never".into(), |months| months.to_string()),
                ],
                ["or tiles planted with trees".into(), answer.trees_until_station.to_string()],
                [
                    format!("or bribes of {}, if not found out", game.money(answer.bribe_price)),
                    answer.bribes_until_station.to_string(),
                ],
            ];
            report.table("l", ["A station takes", ""], ways);
        }
        report.say(match answer.growth_days {
            Some(days) => format!("The town tries to grow every {} days.", rounded(days)),
            None => "The town does not grow.".into(),
        });
        report.what_if("Days between tries", &answer.what_if, rounded);
        Ok(report)
    }
}
