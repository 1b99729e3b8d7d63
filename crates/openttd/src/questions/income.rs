//! What a delivery pays.

use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::WhatIf;
use crate::{
    Climate, Date, Rules,
    economy::{
        Cargo,
        payment::{self, Inflation, Piece},
    },
    vehicles::line::LONGEST,
    within,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub rules: Rules,
    pub climate: Climate,
    /// `None` compares all, and answers for the best.
    pub cargo: Option<Cargo>,
    pub units: i64,
    pub distance: i64,
    /// The days on board. With `None` they follow from the pace.
    pub days: Option<i64>,
    pub tiles_a_day: Option<f64>,
    pub inflation: Option<InflationSince>,
    /// The setting of the multiplier, from 0 to 3.
    pub subsidy: Option<i64>,
    /// The distance from the origin and the days on board so far, at each transfer.
    pub transfers: Vec<[i64; 2]>,
    pub transfer_share: i64,
}

/// What decides how far inflation has gone.
#[derive(Clone, Copy, Debug)]
pub struct InflationSince {
    pub start_year: i64,
    pub now: Date,
    /// In percent.
    pub interest: i64,
}

impl InflationSince {
    fn inflation(self) -> Result<Inflation> {
        within("start_year", self.start_year, 0..=Date::LAST_YEAR)?;
        if within("year", self.now.year, 0..=Date::LAST_YEAR)? < self.start_year {
            let message =
                format!("the year {} is before the game's start in {}", self.now.year, self.start_year);
            let error = Diagnostic::new(message).code(Code::Conflict).of_key("start_year");
            return Err(error.hint("give the year in which your game started"));
        }
        within("month", self.now.month, 1..=12)?;
        Ok(Inflation::at(self.now, self.start_year, within("interest", self.interest, 2..=4)?))
    }
}

/// What a delivery pays. Money is in pounds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Income")]
pub struct Answer {
    /// The cargo, or the one that pays best if none was named.
    pub cargo: &'static str,
    /// The units delivered.
    pub units: i64,
    /// The distance in tiles.
    pub distance: i64,
    /// The days on board.
    pub days: i64,
    /// The cargo's age, in the game's periods of 2.5 days.
    pub age: i64,
    /// What it would pay if it took no time, before inflation and subsidy.
    pub fresh_income: i64,
    /// The share of its worth that the cargo keeps, from 0 to 1.
    pub freshness: f64,
    /// What inflation multiplies the payment by.
    pub inflation: f64,
    /// The payment.
    pub income: i64,
    /// Whether the game's arithmetic would overflow if one wagon held the whole load. None of the base set's can.
    pub overflows: bool,
    /// The distance in tiles at which one load pays most, at this speed.
    pub best_distance: Option<i64>,
    /// The days that this journey takes.
    pub best_days: Option<i64>,
    /// What it pays.
    pub best_income: Option<i64>,
    /// What each vehicle of a chain is credited with, the last included.
    pub credits: Vec<i64>,
    /// Each result is a payment.
    pub what_if: Vec<WhatIf>,
    /// Each cargo that was compared, the best first.
    pub cargoes: Vec<CargoIncome>,
}

/// What one cargo pays for the journey.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CargoIncome {
    /// Its name.
    pub cargo: &'static str,
    /// The payment in pounds.
    pub income: i64,
    /// The share of its worth that it keeps, from 0 to 1.
    pub freshness: f64,
    /// The income at every tenth day.
    #[serde(skip)]
    pub curve: Vec<(f64, f64)>,
}

impl Request {
    fn piece(&self, cargo: Cargo, distance: i64, days: i64) -> Piece {
        Piece { cargo, units: self.units, distance, age: payment::age_after(days, self.rules) }
    }

    fn pay(&self, cargo: Cargo, distance: i64, days: i64, inflation: Inflation) -> i64 {
        match self.rules {
            Rules::Wiki => {
                (payment::wiki_income(cargo, self.units, distance, days) * inflation.payments) >> 16
            }
            rules => self.piece(cargo, distance, days).income(inflation, rules),
        }
    }

    fn freshness(&self, cargo: Cargo, days: i64) -> f64 {
        match self.rules {
            Rules::Wiki => payment::wiki_freshness(cargo, days) as f64 / 1000.0,
            rules => payment::freshness(cargo, payment::age_after(days, rules), rules),
        }
    }

    /// The journey time that pays most for one load at a steady speed, short of where the worth stops falling.
    fn best_days(&self, cargo: Cargo) -> i64 {
        let step = if self.rules == Rules::Wiki { 2 } else { 5 };
        let times = (1..)
            .map(|steps: i64| (steps * step + 1) / 2)
            .take_while(|&days| days < 640 && self.freshness(cargo, days) > 0.125);
        let worth = |days: i64| self.freshness(cargo, days) * (2 * days / step) as f64;
        times.min_by(|&a, &b| worth(b).total_cmp(&worth(a))).unwrap_or(0)
    }
}

/// Prices one delivery, unloaded as one piece.
pub fn answer(request: &Request) -> Result<Answer> {
    let units = within("units", request.units, 0..=1_000_000)?;
    let distance = within("distance", request.distance, 0..=LONGEST as i64)?;
    let pace = request.tiles_a_day.filter(|&pace| pace > 0.0);
    let days = request.days.or(pace.map(|pace| (distance as f64 / pace).ceil() as i64));
    let days = days.ok_or_else(|| {
        let error = Diagnostic::new("a vehicle does not move at this speed").code(Code::OutOfRange);
        error.of_key("speed").hint("give a higher speed, or the days on board")
    })?;
    within("days", days, 0..=1_000_000)?;
    within("transfer_share", request.transfer_share, 0..=100)?;
    let inflation = request.inflation.map_or(Ok(Inflation::NONE), InflationSince::inflation)?;
    let subsidy = request.subsidy.map(|setting| within("subsidy", setting, 0..=3)).transpose()?;
    let paid = |cargo, distance, days| {
        let income = request.pay(cargo, distance, days, inflation);
        subsidy.map_or(income, |setting| payment::subsidised(income, setting))
    };

    let mut cargoes: Vec<Cargo> =
        request.cargo.map_or_else(|| Cargo::all(request.climate).collect(), |cargo| vec![cargo]);
    cargoes.sort_by_key(|&cargo| -paid(cargo, distance, days));
    let cargo = cargoes[0];
    let mut credits = Vec::new();
    let mut last_transfer_day = 0;
    for &[so_far, days_so_far] in &request.transfers {
        if !(last_transfer_day..=days).contains(&days_so_far) {
            let message = format!(
                "a transfer on day {days_so_far} is not between day {last_transfer_day} and the delivery on day {days}"
            );
            let error = Diagnostic::new(message).code(Code::OutOfRange).of_key("transfers");
            return Err(error
                .hint("list the transfers in order, and count each one's tiles and days from the origin"));
        }
        last_transfer_day = days_so_far;
        let worth =
            request.pay(cargo, within("transfers", so_far, 0..=LONGEST as i64)?, days_so_far, inflation);
        credits.push(payment::transfer_credit(worth, credits.iter().sum(), request.transfer_share));
    }
    let income = paid(cargo, distance, days);
    if !credits.is_empty() {
        credits.push(income - credits.iter().sum::<i64>());
    }
    let best = pace
        .map(|pace| ((request.best_days(cargo) as f64 * pace) as i64).min(LONGEST as i64))
        .map(|best| (best, (best as f64 / pace.unwrap_or(1.0)).ceil() as i64));
    let compared = |&cargo: &Cargo| CargoIncome {
        cargo: cargo.name,
        income: paid(cargo, distance, days),
        freshness: request.freshness(cargo, days),
        curve: (0..=120)
            .map(|step| step * (days / 300 + 1) * 5)
            .map(|days| (days as f64, paid(cargo, distance, days) as f64))
            .collect(),
    };
    Ok(Answer {
        cargo: cargo.name,
        age: payment::age_after(days, request.rules),
        fresh_income: request.pay(cargo, distance, 0, Inflation::NONE),
        freshness: request.freshness(cargo, days),
        inflation: inflation.payments as f64 / 65_536.0,
        overflows: request.rules != Rules::Wiki
            && cargoes.iter().any(|&cargo| request.piece(cargo, distance, days).overflows(request.rules)),
        best_distance: best.map(|(distance, _)| distance),
        best_days: best.map(|(_, days)| days),
        best_income: best.map(|(distance, days)| paid(cargo, distance, days)),
        what_if: vec![
            WhatIf::new("in half the time", paid(cargo, distance, days / 2) as f64),
            WhatIf::new("twice as far at the same speed", paid(cargo, 2 * distance, 2 * days) as f64),
        ],
        cargoes: cargoes.iter().map(compared).collect(),
        units,
        distance,
        days,
        income,
        credits,
    })
}
