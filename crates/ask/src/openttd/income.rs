//! `openttd income`.

use chart::Chart;
use diagnostic::{Code, Result};
use input::{
    numbers::{counted, percent},
    readable,
};
use openttd::{
    Date, Settings,
    questions::income::{self, InflationSince},
    typed::{List, Percent, split},
    vehicles::Mode,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Explained, Explanation,
    game::{self, Game, USUAL_SPEED},
    refuse_any,
};
use crate::{Context, Question};

// The game's own defaults.
const START_YEAR: i64 = 1950;
const INTEREST: i64 = 2;
const JANUARY: i64 = 1;

/// What a subsidy multiplies a payment by, at each value of the game's setting.
const SUBSIDIES: [f64; 4] = [1.5, 2.0, 3.0, 4.0];

/// Asks what a delivery pays, and which distance and cargo pay best.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct IncomeRequest {
    /// The type of cargo. [default: compare them all]
    cargo: Option<String>,
    /// The amount that is delivered. One unit of a liquid is 1,000 litres.
    units: i64,
    /// The length of the route in tiles, from sign to sign: along x plus along y.
    distance: i64,
    /// The journey time, as the days that the cargo is on board. [default: from the speed]
    days: Option<i64>,
    /// The vehicle's average speed, which also gives the best distance. [default: 100 km/h, if no days are given]
    speed: Option<u16>,
    /// The kind of vehicle: train, road, ship or aircraft.
    kind: Mode,
    /// The year of the delivery, in a game that has inflation.
    year: Option<i64>,
    /// The month of that year, from 1 to 12.
    #[schemars(extend("default" = JANUARY))]
    month: Option<i64>,
    /// The year in which that game started.
    #[schemars(extend("default" = START_YEAR))]
    start_year: Option<i64>,
    /// That game's interest rate, in percent.
    #[schemars(extend("default" = INTEREST))]
    interest: Option<Percent>,
    /// What a subsidy multiplies the payment by: 1.5, 2, 3 or 4.
    subsidy: Option<Subsidy>,
    /// Each transfer as TILES:DAYS, which are its distance from the origin and the days on board so far.
    transfers: List<Transfer>,
    /// The percentage of a leg's worth that its vehicle is credited with at a transfer.
    transfer_share: Percent,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Default for IncomeRequest {
    fn default() -> Self {
        Self {
            cargo: None,
            units: 100,
            distance: 100,
            days: None,
            speed: None,
            kind: Mode::Train,
            year: None,
            month: None,
            start_year: None,
            interest: None,
            subsidy: None,
            transfers: List::default(),
            transfer_share: Percent(75),
            game: Game::default(),
        }
    }
}

/// An index of [`SUBSIDIES`].
#[derive(Clone, Copy)]
struct Subsidy(usize);

readable!(Subsidy as f64, |value| {
    let multiplier: f64 = value.read()?;
    let setting = SUBSIDIES.iter().position(|&known| known == multiplier);
    setting.map(Self).ok_or_else(|| value.must_be("1.5, 2, 3 or 4").code(Code::OutOfRange))
});

struct Transfer([i64; 2]);

readable!(Transfer as [i64; 2], |value| {
    match &value.list().iter().flat_map(|part| split(part, &[':'])).collect::<Vec<_>>()[..] {
        [tiles, days] => Ok(Self([tiles.read()?, days.read()?])),
        _ => Err(value.must_be("TILES:DAYS").hint("for a transfer after 20 tiles and 9 days, write 20:9")),
    }
});

impl Question for IncomeRequest {
    const NAME: &'static str = "openttd/income";
    type Figures = Explained<income::Answer>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let game = &self.game;
        let answer = income::answer(&income::Request {
            rules: game.rules(),
            climate: game.climate(),
            cargo: game::cargo(self.cargo.as_deref(), game.climate())?,
            units: self.units,
            distance: self.distance,
            days: self.days,
            tiles_a_day: self
                .speed()
                .map(|speed| self.kind.tiles_a_day(speed, &Settings::default(), game.rules())),
            inflation: self.inflation()?,
            subsidy: self.subsidy.map(|setting| setting.0 as i64),
            transfers: self.transfers.0.iter().map(|transfer| transfer.0).collect(),
            transfer_share: self.transfer_share.0,
        })?;
        Ok(game.explained(answer, |answer| self.explain(answer, context.job.charts)))
    }
}

impl IncomeRequest {
    /// In km-ish/h.
    fn speed(&self) -> Option<i64> {
        self.speed
            .map(|speed| self.game.speed_unit.read(speed))
            .or(self.days.is_none().then_some(USUAL_SPEED))
    }

    fn inflation(&self) -> Result<Option<InflationSince>> {
        let Some(year) = self.year else {
            let keys = [
                ("month", self.month.is_some()),
                ("start_year", self.start_year.is_some()),
                ("interest", self.interest.is_some()),
            ];
            let hint = "give the `year` too, or leave this out for a game without inflation";
            return refuse_any(keys, "is for inflation, which needs the year of the delivery", hint)
                .map(|()| None);
        };
        Ok(Some(InflationSince {
            start_year: self.start_year.unwrap_or(START_YEAR),
            now: Date { year, month: self.month.unwrap_or(JANUARY) },
            interest: self.interest.map_or(INTEREST, |percent| percent.0),
        }))
    }

    fn explain(&self, answer: &income::Answer, size: chart::Size) -> Explanation {
        let game = &self.game;
        let journey = format!("{} over {}", counted(answer.units, "unit"), counted(answer.distance, "tile"));
        let days = counted(answer.days, "day");
        let pay = if answer.cargo.ends_with('s') { "pay" } else { "pays" };
        let mut explanation = Explanation::new(format!(
            "{} {pay} {} for {journey} in {days}.",
            answer.cargo,
            game.money(answer.income)
        ));
        let steps = [
            Some(["payment if it took no time".into(), game.money(answer.fresh_income)]),
            Some([format!("worth left after {days}"), format!("× {}", percent(answer.freshness))]),
            self.year.map(|year| [format!("inflation by {year}"), format!("× {:.3}", answer.inflation)]),
            self.subsidy.map(|setting| ["subsidy".into(), format!("× {}", SUBSIDIES[setting.0])]),
        ];
        explanation.table("l", ["How it is worked out", ""], steps.into_iter().flatten());
        let credit = |(&credit, leg): (&i64, usize)| [leg.to_string(), game.money(credit)];
        explanation.table(
            "l",
            ["Leg", "Its vehicle is credited"],
            answer.credits.iter().zip(1..).map(credit),
        );
        explanation
            .what_if(["If it went", "It would pay"], &answer.what_if, |pounds| game.currency().show(pounds));
        if let (Some(speed), Some(tiles), Some(days), Some(pounds)) =
            (self.speed(), answer.best_distance, answer.best_days, answer.best_income)
        {
            explanation.say(format!(
                "At {}, one load pays most over {}. That takes {} and pays {}.",
                game.speed(speed),
                counted(tiles, "tile"),
                counted(days, "day"),
                game.money(pounds)
            ));
        }
        if answer.cargoes.len() > 1 {
            let row = |cargo: &income::CargoIncome| {
                [cargo.cargo.into(), game.money(cargo.income), percent(cargo.freshness)]
            };
            explanation.table("l", ["Cargo", "Pays", "Worth left"], answer.cargoes.iter().map(row));
        }
        let line = |cargo: &income::CargoIncome| {
            let shown = |&(days, pounds): &(f64, f64)| (days, pounds * game.currency().rate as f64);
            (cargo.cargo.into(), cargo.curve.iter().map(shown).collect())
        };
        let chart = Chart {
            title: format!("Payment for {journey}"),
            x_label: "Days on board".into(),
            y_label: game.currency().code.into(),
            lines: answer.cargoes.iter().map(line).collect(),
            ..Chart::default()
        };
        explanation.draw(chart, size);
        explanation
    }
}
