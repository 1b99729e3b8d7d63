//! `openttd vehicles`.

use diagnostic::Result;
use input::numbers::counted;
use openttd::{
    Date, Settings,
    questions::vehicles::{self, Listing},
    vehicles::Mode,
    within,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Explained, Explanation,
    game::{self, Game},
    rounded,
};
use crate::{Context, Question};

/// Asks for the base set's vehicles.
#[derive(Deserialize, JsonSchema)]
pub struct VehiclesRequest {
    /// List only those that have come out by this year.
    year: Option<i64>,
    /// List only those that can carry or pull this cargo.
    cargo: Option<String>,
    /// List only this kind: train, road, ship or aircraft.
    kind: Option<Mode>,
    /// The game's settings as NAME=NUMBER, such as difficulty.vehicle_costs=2.
    #[serde(default)]
    set: Settings,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

/// The base set's vehicles.
#[derive(Serialize, JsonSchema)]
pub struct Catalogue {
    /// Each model, by its id.
    pub vehicles: Vec<Listing>,
}

impl Question for VehiclesRequest {
    const NAME: &'static str = "openttd/vehicles";
    type Figures = Explained<Catalogue>;

    fn answer(self, _: &mut Context) -> Result<Self::Figures> {
        let request = vehicles::Request {
            climate: self.game.climate(),
            settings: self.set,
            year: self.year.map(|year| within("year", year, 0..=Date::LAST_YEAR)).transpose()?,
            cargo: game::cargo(self.cargo.as_deref(), self.game.climate())?,
            mode: self.kind,
        };
        let catalogue = Catalogue { vehicles: vehicles::answer(&request) };
        Ok(self.game.explained(catalogue, |catalogue| explain(&catalogue.vehicles, request, &self.game)))
    }
}

fn explain(listed: &[Listing], request: vehicles::Request, game: &Game) -> Explanation {
    if listed.is_empty() {
        let in_any_year = vehicles::answer(&vehicles::Request { year: None, ..request });
        return Explanation::new(
            match in_any_year.iter().filter(|it| !it.wagon).map(|it| it.introduced).min() {
                Some(date) => {
                    format!("No such vehicle is on sale yet. The first comes out in {}.", &date[..4])
                }
                None => "No vehicle of this kind can carry this cargo.".into(),
            },
        );
    }
    let count = counted(listed.len(), "such vehicle");
    let mut explanation =
        Explanation::new(format!("The {} climate has {count}. Prices are before inflation.", game.climate()));
    let unless_zero = |figure: i64, shown: String| if figure == 0 { String::new() } else { shown };
    let row = |vehicle: &Listing| {
        let kind = ["train", "road", "ship", "aircraft"][vehicle.kind as usize];
        [
            vehicle.name.into(),
            if vehicle.subtype.is_empty() { kind } else { vehicle.subtype }.into(),
            vehicle.introduced[..4].into(),
            unless_zero(vehicle.speed, game.speed(vehicle.speed)),
            unless_zero(vehicle.power, format!("{} hp", rounded(vehicle.power as f64))),
            game.money(vehicle.price),
            unless_zero(vehicle.running_cost, game.money(vehicle.running_cost)),
            unless_zero(
                vehicle.capacity,
                format!("{} {}", vehicle.capacity, vehicle.cargo.unwrap_or_default()),
            ),
        ]
    };
    let heading = ["Vehicle", "Type", "From", "Speed", "Power", "Price", "Yearly cost", "Carries"];
    explanation.table("llrrrrrl", heading, listed.iter().map(row));
    explanation
}
