//! What a delivery pays, and inflation.

use super::Cargo;
use crate::{Date, Rules};

/// Cargo on board ages by one period in this many ticks.
pub const PERIOD_TICKS: u64 = 185;

/// How far prices and payments have risen, with 65,536 for not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inflation {
    /// Of what a company pays.
    pub prices: i64,
    /// Of what it is paid.
    pub payments: i64,
}

impl Default for Inflation {
    fn default() -> Self {
        Self::NONE
    }
}

impl Inflation {
    /// The most that an index is taken to be: ten times what 170 years at the highest rate give.
    pub const HIGHEST: i64 = 1 << 29;

    /// With inflation off.
    pub const NONE: Self = Self { prices: 1 << 16, payments: 1 << 16 };

    /// At a date, in a game that began in `start_year` with this interest rate.
    pub fn at(now: Date, start_year: i64, interest: i64) -> Self {
        let months = |year: i64, month: i64| ((year - 1920) * 12 + month).clamp(0, 170 * 12);
        let steps = months(start_year, 0) + months(now.year, now.month) - months(start_year, 1);
        (0..steps).fold(Self::NONE, |inflation, _| inflation.step(interest))
    }

    /// After the turn of the month into `now`.
    #[must_use]
    pub fn turned(self, now: Date, interest: i64) -> Self {
        if (1920..2090).contains(&now.year) { self.step(interest) } else { self }
    }

    fn step(self, interest: i64) -> Self {
        let risen = |index: i64, rate: i64| index + ((index * rate * 54) >> 16);
        Self { prices: risen(self.prices, interest), payments: risen(self.payments, interest - 1) }
    }

    /// A base price at the cost setting 0, 1 or 2.
    pub fn price(self, base: i64, setting: i64) -> i64 {
        (base * [6, 8, 9][setting as usize] * self.prices) >> 19
    }
}

/// The age, in periods, of cargo that has been on board for so many days.
pub fn age_after(days: i64, rules: Rules) -> i64 {
    (days * 2 / 5).min(oldest(rules))
}

/// The most periods that the game counts.
pub fn oldest(rules: Rules) -> i64 {
    if rules >= Rules::V14 { 65_535 } else { 255 }
}

/// How much of its worth cargo has left at an age: a factor, and the shift that goes with it.
fn worth(cargo: Cargo, age: i64, rules: Rules) -> (i64, u32) {
    let [fresh, slow] = cargo.periods;
    let beyond = if slow > 224 { age - fresh - 224 } else { 2 * (age - fresh) - slow - 224 };
    if rules >= Rules::V14 && beyond > 0 {
        return ((15_872 / (beyond + 32)).max(1), 25);
    }
    ((255 - (age - fresh).max(0) - (age - fresh - slow).max(0)).max(31), 21)
}

/// The share of its full worth that cargo has left at an age.
pub fn freshness(cargo: Cargo, age: i64, rules: Rules) -> f64 {
    let (factor, shift) = worth(cargo, age, rules);
    factor as f64 / f64::from(255 << (shift - 21))
}

/// Some cargo, carried some way.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// What it is.
    pub cargo: Cargo,
    /// How much.
    pub units: i64,
    /// In tiles, along the map's axes.
    pub distance: i64,
    /// In periods.
    pub age: i64,
}

impl Piece {
    fn product(self, rules: Rules) -> i64 {
        self.distance * worth(self.cargo, self.age, rules).0 * self.units
    }

    /// What it pays. The game works this out, and rounds it down, for each piece that it unloads.
    pub fn income(self, inflation: Inflation, rules: Rules) -> i64 {
        /// No wagon, ship or plane holds more. A larger load comes in several pieces, and is paid in full.
        const LARGEST_PIECE: i64 = 400;
        let product = self.product(rules);
        // QUIRK: the product wraps at 32 bits, though only over distances that no map has.
        let product = if self.units <= LARGEST_PIECE { (product as i32).into() } else { product };
        let price = (self.cargo.price * inflation.payments) >> 16;
        ((i128::from(product) * i128::from(price)) >> worth(self.cargo, self.age, rules).1) as i64
    }

    /// Whether the game's arithmetic would overflow, if one wagon held it all.
    pub fn overflows(self, rules: Rules) -> bool {
        self.product(rules) > i64::from(i32::MAX)
    }
}

/// A piece's income under a subsidy, at the setting 0 to 3.
pub fn subsidised(income: i64, multiplier: i64) -> i64 {
    if multiplier == 0 { income + (income >> 1) } else { income * (multiplier + 1) }
}

/// What a transfer credits to a vehicle, on paper, for cargo that would pay `income` here.
pub fn transfer_credit(income: i64, earlier_credits: i64, share_percent: i64) -> i64 {
    (income - earlier_credits) * share_percent / 100
}

/// The wiki's pounds for 100 units over one tile.
pub fn wiki_rate(cargo: Cargo) -> i64 {
    (cargo.price * 25_500 + (1 << 20)) >> 21
}

/// The wiki's share of its worth that cargo has left after so many days, in thousandths.
pub fn wiki_freshness(cargo: Cargo, days: i64) -> i64 {
    1000 - (4 * cargo.periods.iter().map(|limit| (days - limit).max(0)).sum::<i64>()).min(880)
}

/// What the wiki's page says that a delivery pays.
pub fn wiki_income(cargo: Cargo, units: i64, distance: i64, days: i64) -> i64 {
    units * wiki_rate(cargo) * distance * wiki_freshness(cargo, days) / 100_000
}
