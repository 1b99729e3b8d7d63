//! `openttd company`.

use openttd::{economy::company::Standing, questions::company, within};

use super::{Game, Given, Question, Report, flags::whole, rounded};
use diagnostic::Result;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Vehicles that made a profit last year
    #[arg(long, default_value = "0", value_parser = whole)]
    vehicles: i64,
    /// Station parts used in the last 50 days: a station with rail and a bus stop is two
    #[arg(long, default_value = "0", value_parser = whole)]
    stations: i64,
    /// The least profit last year of a vehicle over two years old
    #[arg(long, default_value = "0", allow_hyphen_values = true, value_parser = whole)]
    lowest_profit: i64,
    /// The least operating profit of the last twelve quarters
    #[arg(long, default_value = "0", allow_hyphen_values = true, value_parser = whole)]
    lowest_quarter: i64,
    /// The greatest
    #[arg(long, default_value = "0", allow_hyphen_values = true, value_parser = whole)]
    highest_quarter: i64,
    /// Units delivered in the last four quarters
    #[arg(long, default_value = "0", value_parser = whole)]
    delivered: i64,
    /// Types of cargo delivered in the last quarter
    #[arg(long, default_value = "0", value_parser = whole)]
    cargo_types: i64,
    /// The bank balance
    #[arg(long, default_value = "0", allow_hyphen_values = true, value_parser = whole)]
    cash: i64,
    /// The loan
    #[arg(long, default_value = "0", value_parser = whole)]
    loan: i64,
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let (rate, count) =
            (game.currency().rate, |name, count| within(name, count, 0..=i64::from(u32::MAX)));
        let answer = company::answer(&Standing {
            vehicles: count("the number of vehicles", self.vehicles)?,
            stations: count("the number of station parts", self.stations)?,
            lowest_profit: self.lowest_profit / rate,
            lowest_quarter: self.lowest_quarter / rate,
            highest_quarter: self.highest_quarter / rate,
            delivered: count("the number of units", self.delivered)?,
            cargo_types: within("the number of cargo types", self.cargo_types, 0..=64)?,
            cash: self.cash / rate,
            loan: count("the loan in pounds", self.loan / rate)?,
        });
        let mut report = Report::new(&answer, format!("{}: {} of 1,000 points", answer.title, answer.rating));
        let row = |part: &company::PartScore| {
            let show = |figure| if part.is_money { game.money(figure) } else { rounded(figure as f64) };
            let next = part.to_next_point.map_or(String::new(), |more| format!("+{}", show(more)));
            [
                part.part.into(),
                show(part.value),
                show(part.target),
                format!("{} of {}", part.points, part.most),
                next,
            ]
        };
        report.table("l", ["Part", "Now", "Target", "Points", "Next point"], answer.parts.iter().map(row));
        if let (Some(title), Some(points)) = (answer.next_title, answer.points_to_next_title) {
            report
                .say(format!("{title} takes {points} more. Nearest to gain: {}.", answer.nearest.join(", ")));
        }
        Ok(report)
    }
}
