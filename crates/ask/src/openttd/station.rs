//! `openttd station`.

use chart::Chart;
use openttd::{economy::station::from_percent, questions::station, vehicles::Mode, within};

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
    /// The vehicle's top speed [default: 100 km/h]
    #[arg(long)]
    speed: Option<u16>,
    /// train, road, ship or aircraft
    #[arg(long, default_value = "train", value_parser = named(Mode::named))]
    kind: Mode,
    /// The vehicle's age in years
    #[arg(long, default_value_t = 3)]
    age: i64,
    /// Days between pickups; 0 if a vehicle is always loading
    #[arg(long, default_value_t = 0)]
    interval: i64,
    /// You have a statue in the town
    #[arg(long)]
    statue: bool,
    /// Units produced in a month [default: what is waiting stays as it is]
    #[arg(long, value_parser = whole)]
    production: Option<i64>,
    /// Units that each pickup has room for [default: all]
    #[arg(long, value_parser = whole)]
    capacity: Option<i64>,
    /// Units waiting now
    #[arg(long, default_value = "0", value_parser = whole)]
    waiting: i64,
    /// The rating now, in percent [default: a new station's 69]
    #[arg(long, value_parser = whole)]
    rating: Option<i64>,
    /// What the dice for lost cargo start from
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let answer = station::answer(&station::Request {
            rules: game.rules(),
            mode: self.kind,
            speed: self.speed.map_or(100, |speed| game.speed_unit.read(speed)),
            age: self.age,
            interval: self.interval,
            statue: self.statue,
            production: self.production,
            capacity: self.capacity,
            waiting: self.waiting,
            rating: from_percent(within("the rating", self.rating.unwrap_or(69), 0..=100)?),
            seed: self.seed,
        })?;
        let verdict =
            format!("The rating settles at {}% after {:.0} days", answer.percent, answer.days_to_settle);
        let mut report = Report::new(&answer, verdict);
        let term =
            |term: &station::Term| [term.term.into(), format!("{:.0}", term.points), term.most.to_string()];
        let total = ["rating".into(), answer.rating.to_string(), "255".into()];
        report.table("l", ["Why", "Points", "At most"], answer.terms.iter().map(term).chain([total]));
        report.say(format!(
            "It stays between {}% and {}%. On average {} units wait, and {} a month are lost.",
            answer.lowest_percent,
            answer.highest_percent,
            rounded(answer.waiting),
            rounded(answer.lost_a_month)
        ));
        report.what_if("Settles at", &answer.what_if, |percent| format!("{percent}%"));
        let event =
            |event: &station::Event| [event.event.into(), format!("{}%", event.percent), rounded(event.days)];
        report.table("l", ["Right after", "Rating", "Days to wear off"], answer.events.iter().map(event));
        report.chart = Some(Chart {
            title: "Station rating".into(),
            x_label: "Days".into(),
            y_label: "Percent".into(),
            lines: vec![("Rating".into(), answer.curve)],
            ..Chart::default()
        });
        Ok(report)
    }
}
