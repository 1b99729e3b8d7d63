//! `openttd speed`.

use chart::Chart;
use openttd::{
    Climate,
    economy::Cargo,
    questions::speed,
    vehicles::{Consist, Engine, Mode},
};

use super::{
    Game, Given, Question, Report,
    flags::{SettingsArg, named},
};
use diagnostic::Result;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// A speed to convert [default: 100 km/h]
    #[arg(conflicts_with = "vehicle")]
    speed: Option<u16>,
    /// train, road, ship or aircraft
    #[arg(long, default_value = "train", value_parser = named(Mode::named), conflicts_with = "vehicle")]
    kind: Mode,
    /// A vehicle or engine to try
    #[arg(long)]
    vehicle: Option<String>,
    /// How many of that engine
    #[arg(long, default_value_t = 1, requires = "vehicle", value_parser = clap::value_parser!(u8).range(1..=16))]
    engines: u8,
    /// How many wagons
    #[arg(long, default_value_t = 0, requires = "vehicle", value_parser = clap::value_parser!(u8).range(0..=127))]
    wagons: u8,
    /// What it carries [default: its own cargo, or passengers in wagons]
    #[arg(long, requires = "vehicle")]
    cargo: Option<String>,
    #[command(flatten)]
    settings: SettingsArg,
}

impl Args {
    fn consist(&self, name: &str, cargo: Option<Cargo>, climate: Climate) -> Result<Consist> {
        let engine = Engine::named(name, climate, None)?;
        let wagons =
            (0..self.wagons).map(|_| Consist::wagon_for(cargo.unwrap_or(Cargo::PASSENGERS), engine, climate));
        Consist::new(engine, self.engines.into(), &wagons.collect::<Result<Vec<_>>>()?, cargo, climate)
    }
}

/// Speeds along a line, in the player's unit.
pub(super) fn chart(game: &Game, title: &str, lines: Vec<(String, &[(usize, i64)])>) -> Chart {
    let point = |&(tile, speed): &(usize, i64)| (tile as f64, game.speed_unit.shown(speed) as f64);
    Chart {
        title: title.into(),
        x_label: "Tiles".into(),
        y_label: game.speed_unit.symbol().into(),
        lines: lines.into_iter().map(|(name, speeds)| (name, speeds.iter().map(point).collect())).collect(),
        ..Chart::default()
    }
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let cargo = game.cargo(self.cargo.as_ref())?;
        let vehicle =
            self.vehicle.as_ref().map(|name| self.consist(name, cargo, game.climate())).transpose()?;
        let stated = self.speed.map_or(100, |speed| game.speed_unit.read(speed));
        let answer = speed::answer(&speed::Request {
            rules: game.rules(),
            settings: self.settings.get()?,
            mode: vehicle.as_ref().map_or(self.kind, Consist::mode),
            speed: vehicle.as_ref().map_or(stated, |vehicle| vehicle.engine.speed()),
            vehicle,
        })?;
        let verdict =
            format!("{} km/h is {} mph, and {:.2} tiles a day", answer.kmh, answer.mph, answer.tiles_a_day);
        let mut report = Report::new(&answer, verdict);
        let run = |run: &speed::Run| {
            let to_speed = format!("{:.1} days, {} tiles", run.days, run.tiles);
            [
                run.model.into(),
                run.load.into(),
                run.tonnes.to_string(),
                game.speed(run.level_speed),
                to_speed,
                game.speed(run.slope_speed),
            ]
        };
        report.table(
            "ll",
            ["Model", "Load", "Tonnes", "On the level", "To 90% of that", "Up a long slope"],
            answer.runs.iter().map(run),
        );
        if let Some(gain) = answer.gain_a_day {
            report.say(format!("It gains {} a day.", game.speed(gain.round() as i64)));
        }
        let limit = |curve: &speed::Curve| [curve.curve.clone(), game.speed(curve.limit)];
        report.table("l", ["Limit (realistic model)", "Speed"], answer.curves.iter().map(limit));
        let lines = answer.runs.iter().map(|run| (format!("{}, {}", run.model, run.load), &run.curve[..]));
        report.chart = (!answer.runs.is_empty())
            .then(|| chart(game, "From a standing start, then uphill", lines.collect()));
        Ok(report)
    }
}
