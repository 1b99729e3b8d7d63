//! What a delivery pays.

use diagnostic::{Diagnostic, Result};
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
    /// The date, the year in which the game began, and its interest rate.
    pub inflation: Option<(Date, i64, i64)>,
    /// The setting of the multiplier, from 0 to 3.
    pub subsidy: Option<i64>,
    /// The distance from the origin and the days on board so far, at each transfer.
    pub transfers: Vec<[i64; 2]>,
    pub transfer_share: i64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub cargo: &'static str,
    pub units: i64,
    pub distance: i64,
    pub days: i64,
    pub age: i64,
    /// What it would pay if it took no time, before inflation and subsidy.
    pub fresh_income: i64,
    pub freshness: f64,
    pub inflation: f64,
    pub income: i64,
    pub overflows: bool,
    pub best_distance: Option<i64>,
    pub best_days: Option<i64>,
    pub best_income: Option<i64>,
    /// What each vehicle of a chain is credited with, the last included.
    pub credits: Vec<i64>,
    pub what_if: Vec<WhatIf>,
    pub cargoes: Vec<CargoIncome>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CargoIncome {
    pub cargo: &'static str,
    pub income: i64,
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
    let (units, distance) = (
        within("the number of units", request.units, 0..=1_000_000)?,
        within("the distance", request.distance, 0..=LONGEST as i64)?,
    );
    let pace = request.tiles_a_day.filter(|&pace| pace > 0.0);
    let days = request.days.or(pace.map(|pace| (distance as f64 / pace).ceil() as i64));
    let days = days.ok_or_else(|| {
        Diagnostic::new("the journey has no time").hint("give its days, or a speed that moves")
    })?;
    within("the number of days", days, 0..=1_000_000)?;
    within("the transfer share", request.transfer_share, 0..=100)?;
    let inflation = match request.inflation {
        Some((now, start, interest)) => {
            within(
                "the year",
                now.year,
                within("the starting year", start, 0..=Date::LAST_YEAR)?..=Date::LAST_YEAR,
            )?;
            within("the month", now.month, 1..=12)?;
            Inflation::at(now, start, within("the interest rate", interest, 2..=4)?)
        }
        None => Inflation::NONE,
    };
    let subsidy = request.subsidy.map(|setting| within("the subsidy setting", setting, 0..=3)).transpose()?;
    let paid = |cargo, distance, days| {
        let income = request.pay(cargo, distance, days, inflation);
        subsidy.map_or(income, |setting| payment::subsidised(income, setting))
    };

    let mut cargoes: Vec<Cargo> =
        request.cargo.map_or_else(|| Cargo::all(request.climate).collect(), |cargo| vec![cargo]);
    cargoes.sort_by_key(|&cargo| -paid(cargo, distance, days));
    let (cargo, mut credits) = (cargoes[0], Vec::new());
    for &[so_far, days_so_far] in &request.transfers {
        let worth = request.pay(
            cargo,
            within("a transfer's distance", so_far, 0..=LONGEST as i64)?,
            within("a transfer's day", days_so_far, 0..=days)?,
            inflation,
        );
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
