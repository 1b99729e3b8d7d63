//! `openttd income`.

use chart::Chart;
use diagnostic::Diagnostic;
use input::names;
use openttd::{Date, Settings, questions::income, vehicles::Mode};

use super::{
    Game, Given, Question, Report,
    flags::{named, whole},
    rounded,
};
use diagnostic::Result;
use input::numbers::percent;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The cargo [default: compare them all]
    #[arg(long)]
    cargo: Option<String>,
    /// How many units; a unit of a liquid is 1,000 litres
    #[arg(long, default_value = "100", value_parser = whole)]
    units: i64,
    /// Tiles between the stations' signs, along x plus along y
    #[arg(long, default_value = "100", value_parser = whole)]
    distance: i64,
    /// Days on board [default: from the speed]
    #[arg(long, value_parser = whole)]
    days: Option<i64>,
    /// The average speed, which also gives the best distance [default: 100 km/h, without --days]
    #[arg(long)]
    speed: Option<u16>,
    /// train, road, ship or aircraft
    #[arg(long, default_value = "train", value_parser = named(Mode::named))]
    kind: Mode,
    /// The year, in a game with inflation
    #[arg(long)]
    year: Option<i64>,
    /// The month of that year
    #[arg(long, default_value_t = 1)]
    month: i64,
    /// The year in which that game began
    #[arg(long, default_value_t = 1950)]
    start_year: i64,
    /// Its interest rate, in percent
    #[arg(long, default_value = "2", value_parser = whole)]
    interest: i64,
    /// The multiplier of a subsidy: 1.5, 2, 3 or 4
    #[arg(long, value_parser = named(subsidy))]
    subsidy: Option<i64>,
    /// At each transfer, the tiles from the origin and the days on board so far
    #[arg(long, value_name = "TILES:DAYS", value_delimiter = ',', action = clap::ArgAction::Set, value_parser = transfer)]
    transfers: Vec<[i64; 2]>,
    /// The percentage of a leg's worth that its vehicle is credited with
    #[arg(long, default_value = "75", value_parser = whole)]
    transfer_share: i64,
}

fn subsidy(typed: &str) -> Result<i64> {
    names::choose("multiplier", typed, &[("1.5", 0), ("1,5", 0), ("2", 1), ("3", 2), ("4", 3)])
}

fn transfer(typed: &str) -> std::result::Result<[i64; 2], &'static str> {
    let (tiles, days) = typed.split_once(':').ok_or("write a transfer as TILES:DAYS")?;
    Ok([whole(tiles)?, whole(days)?])
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let speed =
            self.speed.map(|speed| game.speed_unit.read(speed)).or(self.days.is_none().then_some(100));
        let answer = income::answer(&income::Request {
            rules: game.rules(),
            climate: game.climate(),
            cargo: game.cargo(self.cargo.as_ref())?,
            units: self.units,
            distance: self.distance,
            days: self.days,
            tiles_a_day: speed.map(|speed| self.kind.tiles_a_day(speed, &Settings::default(), game.rules())),
            inflation: self
                .year
                .map(|year| (Date { year, month: self.month }, self.start_year, self.interest)),
            subsidy: self.subsidy,
            transfers: self.transfers.clone(),
            transfer_share: self.transfer_share,
        })?;
        let journey = format!("{} units over {} tiles", rounded(answer.units as f64), answer.distance);
        let verdict = format!(
            "{} pays {} for {journey} in {} days",
            answer.cargo,
            game.money(answer.income),
            answer.days
        );
        let mut report = Report::new(&answer, verdict);
        let steps = [
            Some(["if it took no time".into(), game.money(answer.fresh_income)]),
            Some([format!("after {} days", answer.days), format!("× {}", percent(answer.freshness))]),
            self.year.map(|year| [format!("inflation by {year}"), format!("× {:.3}", answer.inflation)]),
            self.subsidy
                .map(|setting| ["subsidy".into(), format!("× {}", [1.5, 2.0, 3.0, 4.0][setting as usize])]),
        ];
        report.table("l", ["Why", ""], steps.into_iter().flatten());
        let credit = |(&credit, leg): (&i64, usize)| [leg.to_string(), game.money(credit)];
        report.table("l", ["Leg", "Credited"], answer.credits.iter().zip(1..).map(credit));
        report.what_if("Pays", &answer.what_if, |pounds| game.currency().show(pounds));
        if let (Some(speed), Some(tiles), Some(days), Some(pounds)) =
            (speed, answer.best_distance, answer.best_days, answer.best_income)
        {
            let (speed, pays) = (game.speed(speed), game.money(pounds));
            report.say(format!("At {speed} a load pays most over {tiles} tiles, in {days} days: {pays}."));
        }
        if answer.cargoes.len() > 1 {
            report.rows = Some("cargoes");
            let row = |cargo: &income::CargoIncome| {
                [cargo.cargo.into(), game.money(cargo.income), percent(cargo.freshness)]
            };
            report.table("l", ["Cargo", "Pays", "Worth kept"], answer.cargoes.iter().map(row));
        }
        report.warning = answer.overflows.then(|| {
            Diagnostic::new(
                "the game's own arithmetic overflows on one piece this large, and so does this figure",
            )
            .hint("a vehicle that unloads gradually is paid in smaller pieces")
        });
        let line = |cargo: &income::CargoIncome| {
            let shown = |&(days, pounds): &(f64, f64)| (days, pounds * game.currency().rate as f64);
            (cargo.cargo.into(), cargo.curve.iter().map(shown).collect())
        };
        report.chart = Some(Chart {
            title: format!("Payment for {journey}"),
            x_label: "Days on board".into(),
            y_label: game.currency().code.into(),
            lines: answer.cargoes.iter().map(line).collect(),
            ..Chart::default()
        });
        Ok(report)
    }
}
