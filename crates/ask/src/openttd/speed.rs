//! `openttd speed`.

use chart::Chart;
use diagnostic::Result;
use input::Whole;
use openttd::{
    Settings,
    economy::Cargo,
    questions::speed,
    vehicles::{Consist, Engine, Mode},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Explained, Explanation,
    game::{self, Game, USUAL_SPEED},
    refuse_any,
};
use crate::{Context, Question};

const USUAL_KIND: Mode = Mode::Train;
const USUAL_ENGINES: u64 = 1;

/// Asks for a speed in other units, or for how a vehicle gains speed and takes curves and slopes.
#[derive(Deserialize, JsonSchema)]
pub struct SpeedRequest {
    /// A speed to convert. [default: 100 km/h]
    speed: Option<u16>,
    /// The kind of vehicle that goes at that speed: train, road, ship or aircraft.
    #[schemars(extend("default" = USUAL_KIND))]
    kind: Option<Mode>,
    /// The name of a vehicle or engine to try, in place of a speed.
    vehicle: Option<String>,
    /// How many of that engine pull the train.
    #[schemars(extend("default" = USUAL_ENGINES))]
    engines: Option<Whole<1, 16>>,
    /// How many wagons it pulls. [default: none]
    wagons: Option<Whole<0, 127>>,
    /// What it carries. [default: its own cargo, or passengers in wagons]
    cargo: Option<String>,
    /// The game's settings as NAME=NUMBER, such as vehicle.plane_speed=1.
    #[serde(default)]
    set: Settings,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Question for SpeedRequest {
    const NAME: &'static str = "openttd/speed";
    type Figures = Explained<speed::Answer>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let game = &self.game;
        let vehicle = self.vehicle()?;
        let stated = self.speed.map_or(USUAL_SPEED, |speed| game.speed_unit.read(speed));
        let answer = speed::answer(&speed::Request {
            rules: game.rules(),
            settings: self.set,
            mode: vehicle.as_ref().map_or(self.kind.unwrap_or(USUAL_KIND), Consist::mode),
            speed: vehicle.as_ref().map_or(stated, |vehicle| vehicle.engine.speed()),
            vehicle,
        })?;
        Ok(game.explained(answer, |answer| explain(answer, game, context.job.charts)))
    }
}

impl SpeedRequest {
    fn vehicle(&self) -> Result<Option<Consist>> {
        let Some(name) = &self.vehicle else {
            let keys = [
                ("engines", self.engines.is_some()),
                ("wagons", self.wagons.is_some()),
                ("cargo", self.cargo.is_some()),
            ];
            return refuse_any(keys, "needs a vehicle", "name the `vehicle` too, or leave this out")
                .map(|()| None);
        };
        let keys = [("speed", self.speed.is_some()), ("kind", self.kind.is_some())];
        refuse_any(keys, "is given, but the vehicle has its own", "leave out either this or the `vehicle`")?;

        let climate = self.game.climate();
        let cargo = game::cargo(self.cargo.as_deref(), climate)?;
        let engines = self.engines.map_or(USUAL_ENGINES, |engines| engines.0) as usize;
        let consist = Engine::named(name, climate, None).and_then(|engine| {
            let wagon = |_| Consist::wagon_for(cargo.unwrap_or(Cargo::PASSENGERS), engine, climate);
            let wagons = (0..self.wagons.unwrap_or_default().0).map(wagon).collect::<Result<Vec<_>>>()?;
            Consist::new(engine, engines, &wagons, cargo, climate)
        });
        consist.map(Some).map_err(|error| error.of_key("vehicle"))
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

fn explain(answer: &speed::Answer, game: &Game, size: chart::Size) -> Explanation {
    let speed::Answer { kmh, mph, tiles_a_day, .. } = answer;
    let mut explanation =
        Explanation::new(format!("At {kmh} km/h, or {mph} mph, it covers {tiles_a_day:.2} tiles a day."));
    let run = |run: &speed::Run| {
        [
            run.model.into(),
            run.load.into(),
            run.tonnes.to_string(),
            game.speed(run.level_speed),
            format!("{:.1} days, {} tiles", run.days, run.tiles),
            game.speed(run.slope_speed),
        ]
    };
    let heading =
        ["Acceleration", "Load", "Tonnes", "On level ground", "Reaches 90% after", "Up a long slope"];
    explanation.table("ll", heading, answer.runs.iter().map(run));
    if let Some(gain) = answer.gain_a_day {
        explanation
            .say(format!("It gains {} a day until it is at top speed.", game.speed(gain.round() as i64)));
    }
    let limit = |curve: &speed::Curve| [curve.curve.clone(), game.speed(curve.limit)];
    explanation.table("l", ["With realistic acceleration", "It slows to"], answer.curves.iter().map(limit));
    if !answer.runs.is_empty() {
        let lines = answer.runs.iter().map(|run| (format!("{}, {}", run.model, run.load), &run.curve[..]));
        explanation.draw(chart(game, "From a standing start, then uphill", lines.collect()), size);
    }
    explanation
}
