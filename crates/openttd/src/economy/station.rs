//! A station's rating for one cargo, and the cargo that it loses.

use dice::Roll;

use crate::Rules;

/// A rating is updated once in this many ticks.
pub const CYCLE_TICKS: u64 = 185;

/// A rating as the game shows it, in percent.
pub fn percent(rating: i64) -> i64 {
    (rating * 101) >> 8
}

/// The least rating that is shown as this percentage.
pub fn from_percent(percent: i64) -> i64 {
    ((percent * 256 + 100) / 101).min(255)
}

/// What a station keeps for one cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goods {
    /// From 0 to 255.
    pub rating: i64,
    /// Whether any of this cargo has come.
    pub is_rated: bool,
    /// The cycles since a vehicle with room tried to load.
    pub since_pickup: i64,
    /// The top speed of the last vehicle that tried, on the scale of 0 to 255 that its mode has.
    pub last_speed: i64,
    /// Its age in years.
    pub last_age: i64,
    /// Whether the last vehicle that loaded anything here was a ship.
    pub was_ship: bool,
    /// Whether the owner has a statue in the town.
    pub has_statue: bool,
    /// What was waiting, as the last update remembered it.
    pub backlog: i64,
    /// The units waiting, less those reserved for a vehicle.
    pub waiting: i64,
    /// 256ths of a unit that have yet to add up to one.
    pub fraction: i64,
}

impl Default for Goods {
    fn default() -> Self {
        Self {
            rating: 175,
            is_rated: false,
            since_pickup: 255,
            last_speed: 0,
            last_age: 255,
            was_ship: false,
            has_statue: false,
            backlog: 0,
            waiting: 0,
            fraction: 0,
        }
    }
}

/// The terms of the rating's target, each with the most that it can give.
pub const TERMS: [(&str, i64); 5] =
    [("speed", 42), ("pickup", 130), ("waiting", 40), ("age", 33), ("statue", 26)];

impl Goods {
    /// The points of each of the [`TERMS`].
    pub fn terms(&self) -> [i64; 5] {
        let pickup = match if self.was_ship { self.since_pickup >> 2 } else { self.since_pickup } {
            ..=3 => 130,
            4..=6 => 95,
            7..=12 => 50,
            13..=21 => 25,
            _ => 0,
        };
        let waiting = match self.backlog {
            ..=100 => 40,
            101..=300 => 30,
            301..=600 => 10,
            601..=1000 => 0,
            1001..=1500 => -35,
            _ => -90,
        };
        let age = [33, 20, 10].get(self.last_age as usize).copied().unwrap_or(0);
        [(self.last_speed - 85).max(0) >> 2, pickup, waiting, age, 26 * i64::from(self.has_statue)]
    }

    /// What the rating is moving towards.
    pub fn target(&self) -> i64 {
        self.terms().iter().sum::<i64>().clamp(0, 255)
    }

    /// Takes 256ths of a unit from a producer, and says how many whole units that makes.
    pub fn receive(&mut self, share: i64) -> i64 {
        let units = (self.fraction + share) >> 8;
        self.fraction = (self.fraction + share) & 255;
        self.waiting += units;
        self.is_rated |= units > 0;
        units
    }

    /// Whether producers offer it anything.
    pub fn is_candidate(&self, select_goods: bool) -> bool {
        self.rating > 0 && (self.last_speed > 0 || !select_goods)
    }

    /// One cycle. Gives the units that are lost.
    pub fn cycle(&mut self, select_goods: bool, rules: Rules, dice: &mut impl Roll) -> i64 {
        if !self.is_rated {
            self.rating += i64::from(self.rating < 175);
            return 0;
        }
        self.since_pickup = (self.since_pickup + 1).min(255);
        if self.since_pickup == 255 && select_goods {
            (self.is_rated, self.last_speed) = (false, 0);
            return std::mem::take(&mut self.waiting);
        }
        self.rating += (self.target() - self.rating).clamp(-2, 2);
        self.lose(rules, dice)
    }

    /// The units that an average cycle loses, as things stand.
    pub fn mean_loss(&self, rules: Rules) -> f64 {
        let of_a_pile = match self.waiting / 2 {
            100..200 if self.rating <= 64 => 4.5,
            200.. if self.rating <= 64 => 16.5,
            _ => 0.0,
        };
        let of_a_poor_rating =
            (128 - self.rating).max(0) as f64 / 128.0 * if rules >= Rules::V15 { 2.5 } else { 0.75 };
        (of_a_pile + of_a_poor_rating + (self.waiting - 4096).max(0) as f64 / 64.0).min(self.waiting as f64)
    }

    pub(crate) fn lose(&mut self, rules: Rules, dice: &mut impl Roll) -> i64 {
        let (half, mut keep) = (self.waiting / 2, self.waiting);
        if self.rating <= 64 && half >= 100 {
            keep -= 1 + dice.below(if half < 200 { 8 } else { 32 }) as i64;
        }
        if self.rating <= 127 && keep > 0 && dice.below(128) as i64 >= self.rating {
            // QUIRK: before 15 this can be -1, which undoes one unit of the loss above.
            keep = (keep - dice.below(4) as i64 - if rules >= Rules::V15 { 1 } else { -1 }).max(0);
        }
        if keep > 4096 {
            keep = (keep - (keep - 4096) / 64).min(32_768);
        }
        let lost = (self.waiting - keep).max(0);
        self.waiting -= lost;
        // QUIRK: after a loss the backlog is not halved.
        self.backlog = if lost > 0 { self.waiting } else { half };
        lost
    }
}

/// Something that moves ratings at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jolt {
    /// What it is.
    pub name: &'static str,
    /// The points.
    pub change: i64,
    /// How far it reaches, in tiles from the town's centre or the crash.
    pub radius: i64,
}

/// All of them.
pub const JOLTS: [Jolt; 7] = [
    Jolt { name: "small advertising", change: 64, radius: 10 },
    Jolt { name: "medium advertising", change: 112, radius: 15 },
    Jolt { name: "large advertising", change: 160, radius: 20 },
    Jolt { name: "exclusive rights", change: 130, radius: 17 },
    Jolt { name: "road crash", change: -160, radius: 22 },
    Jolt { name: "train or air crash", change: -160, radius: 30 },
    Jolt { name: "bribe discovered", change: -255, radius: i64::MAX },
];

impl Jolt {
    /// A rating after it, at a station so far away.
    pub fn applied(self, rating: i64, distance: i64) -> i64 {
        if distance <= self.radius { (rating + self.change).clamp(0, 255) } else { rating }
    }
}
