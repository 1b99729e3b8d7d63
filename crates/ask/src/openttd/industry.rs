//! `openttd industry`.

use chart::Chart;
use openttd::{
    economy::industry::{Industry, Service},
    questions::industry::{self, Year},
};

use super::{
    Game, Given, Question, Report,
    flags::{named, whole},
    rounded,
};
use diagnostic::Result;

use input::{names::title, numbers::percent};

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The type of industry
    #[arg(default_value = "coal mine")]
    industry: String,
    /// Units a month now [default: the type's usual]
    #[arg(long, value_parser = whole)]
    production: Option<i64>,
    /// poor, good (over 60% transported) or excellent (over 80%)
    #[arg(long, default_value = "good", value_parser = named(Service::named))]
    service: Service,
    /// How far to look ahead
    #[arg(long, default_value_t = 50)]
    years: i64,
    /// The economy's setting
    #[arg(long, value_enum, default_value = "smooth", ignore_case = true)]
    economy: Economy,
    /// The map's tiles, for the original economy
    #[arg(long, default_value = "65,536", value_parser = whole)]
    map_tiles: i64,
    /// The map's industries, for the original economy
    #[arg(long, default_value = "55", value_parser = whole)]
    industries: i64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Economy {
    Smooth,
    Original,
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let request = industry::Request {
            rules: game.rules(),
            climate: game.climate(),
            industry: Industry::named(&self.industry, game.climate())?,
            production: self.production,
            service: self.service,
            years: self.years,
            original: (self.economy == Economy::Original).then_some([self.map_tiles, self.industries]),
        };
        let answer = industry::answer(&request)?;
        let (now, then) = (rounded(answer.production), rounded(answer.production * answer.factor));
        let verdict = format!(
            "{}: from {now} a month to {then} on average in {} years",
            title(answer.industry),
            self.years
        );
        let mut report = Report::new(&answer, verdict);
        report.rows = Some("years");
        let row = |year: &Year| {
            let [mean, low, median, high] = [year.mean, year.p5, year.median, year.p95].map(rounded);
            [year.year.to_string(), mean, low, median, high, percent(year.closed)]
        };
        let step = (self.years as usize).div_ceil(10);
        let shown =
            answer.years.iter().filter(|year| year.year % step == 0 || year.year == self.years as usize);
        report.table("r", ["Year", "Mean", "Bad (5%)", "Median", "Good (95%)", "Closed"], shown.map(row));
        let (up, down) = (percent(answer.chance_up), percent(answer.chance_down));
        report.say(format!("Each month it rises with a chance of {up}, and falls with {down}."));
        if let (Some(years), Some(hours)) = (answer.years_to_double, answer.hours_to_double) {
            report.say(format!("The mean doubles in {years:.1} years, which is {hours:.1} hours of play."));
        }
        let mut levels = Vec::new();
        for (service, name) in Service::ALL.into_iter().zip(["up to 60%", "over 60%", "over 80%"]) {
            let other = if service == self.service {
                &answer
            } else {
                &industry::answer(&industry::Request { service, ..request })?
            };
            levels.push([name.into(), rounded(other.production * other.factor), percent(other.closed)]);
        }
        report.table("l", ["Transported", "Mean in the end", "Closed"], levels);
        let line = |figure: fn(&Year) -> f64| {
            answer.years.iter().map(|year| (year.year as f64, figure(year))).collect()
        };
        let fan = answer.years.iter().map(|year| [year.year as f64, year.p5, year.p95]).collect();
        report.chart = Some(Chart {
            title: title(answer.industry),
            x_label: "Years".into(),
            y_label: "Units a month".into(),
            lines: vec![("Mean".into(), line(|year| year.mean)), ("Median".into(), line(|year| year.median))],
            band: Some(("Nine in ten".into(), fan)),
            ..Chart::default()
        });
        Ok(report)
    }
}
