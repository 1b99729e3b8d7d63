//! `openttd vehicles`.

use openttd::{
    questions::vehicles::{self, Listing},
    vehicles::Mode,
};

use super::{
    Game, Given, Question, Report,
    flags::{SettingsArg, named},
    rounded,
};
use diagnostic::Result;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Only those introduced by this year
    #[arg(long)]
    year: Option<i64>,
    /// Only those that can carry or pull this
    #[arg(long)]
    cargo: Option<String>,
    /// Only train, road, ship or aircraft
    #[arg(long, value_parser = named(Mode::named))]
    kind: Option<Mode>,
    #[command(flatten)]
    settings: SettingsArg,
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        let listed = vehicles::answer(&vehicles::Request {
            climate: game.climate(),
            settings: self.settings.get()?,
            year: self.year,
            cargo: game.cargo(self.cargo.as_ref())?,
            mode: self.kind,
        });
        let verdict = format!(
            "{} vehicles in the {} climate, at prices before inflation",
            listed.len(),
            game.climate()
        );
        let mut report = Report::new(&serde_json::json!({ "vehicles": listed }), verdict);
        report.rows = Some("vehicles");
        let unless_zero = |figure: i64, shown: String| if figure == 0 { String::new() } else { shown };
        let row = |vehicle: &Listing| {
            [
                vehicle.name.into(),
                if vehicle.subtype.is_empty() {
                    ["train", "road", "ship", "aircraft"][vehicle.kind as usize]
                } else {
                    vehicle.subtype
                }
                .into(),
                vehicle.introduced.chars().take(4).collect(),
                unless_zero(vehicle.speed, game.speed(vehicle.speed)),
                unless_zero(vehicle.power, rounded(vehicle.power as f64)),
                game.money(vehicle.price),
                unless_zero(vehicle.running_cost, game.money(vehicle.running_cost)),
                unless_zero(
                    vehicle.capacity,
                    format!("{} {}", vehicle.capacity, vehicle.cargo.unwrap_or_default()),
                ),
            ]
        };
        report.table(
            "llrrrrrl",
            ["Vehicle", "Type", "From", "Speed", "hp", "Price", "A year", "Carries"],
            listed.iter().map(row),
        );
        Ok(report)
    }
}
