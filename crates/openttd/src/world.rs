//! What a game is played under: its release, climate, calendar and settings.

use std::{fmt, ops::RangeInclusive};

use diagnostic::{Code, Diagnostic, Result};
use input::names;
use schemars::JsonSchema;
use serde::Serialize;

/// The ticks of a day.
pub const TICKS_A_DAY: u64 = 74;

/// The days of an average month.
pub(crate) const DAYS_A_MONTH: f64 = 365.25 / 12.0;

/// The days of every month in the books on the wallclock, where it is called a minute.
pub(crate) const WALLCLOCK_MONTH_DAYS: u64 = 30;

/// The minutes that a year of the calendar takes, unless it is slowed.
const USUAL_MINUTES: i64 = 12;

/// Whose rules to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "OpenttdRules")]
pub enum Rules {
    /// The wiki's Game Mechanics page where it has a rule, and otherwise OpenTTD 13.
    #[serde(rename = "wiki")]
    Wiki,
    /// OpenTTD 13.
    #[serde(rename = "13")]
    V13,
    /// OpenTTD 14.
    #[serde(rename = "14")]
    V14,
    /// OpenTTD 15.
    #[default]
    #[serde(rename = "15")]
    V15,
}

impl Rules {
    /// The rules with this name.
    pub fn named(typed: &str) -> Result<Self> {
        let release = typed.split('.').next().unwrap_or(typed);
        names::choose(
            "rules",
            release,
            &[("13", Self::V13), ("14", Self::V14), ("15", Self::V15), ("wiki", Self::Wiki)],
        )
    }

    /// The real seconds that a game day takes.
    pub fn seconds_a_day(self) -> f64 {
        [2.36, 2.22, 1.998, 1.998][self as usize]
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["wiki", "13", "14", "15"][*self as usize])
    }
}

/// A landscape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Climate {
    /// Temperate.
    #[default]
    Temperate,
    /// Sub-arctic.
    Arctic,
    /// Sub-tropical.
    Tropic,
    /// Toyland.
    Toyland,
}

impl Climate {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Temperate, Self::Arctic, Self::Tropic, Self::Toyland];

    /// The climate with this name.
    pub fn named(typed: &str) -> Result<Self> {
        let [temperate, arctic, tropic, toyland] = Self::ALL;
        let names = [
            ("temperate", temperate),
            ("arctic", arctic),
            ("sub-arctic", arctic),
            ("tropic", tropic),
            ("tropical", tropic),
            ("sub-tropical", tropic),
            ("toyland", toyland),
        ];
        names::choose("climate", typed, &names)
    }

    /// Whether its letter is among these: T, A, S or Y.
    pub(crate) fn is_among(self, letters: &str) -> bool {
        letters.as_bytes().contains(&b"TASY"[self as usize])
    }

    pub(crate) fn list(letters: &str) -> String {
        Self::ALL
            .iter()
            .filter(|climate| climate.is_among(letters))
            .map(Self::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl fmt::Display for Climate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["temperate", "arctic", "tropic", "toyland"][*self as usize])
    }
}

/// A month of the game's Gregorian calendar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The year.
    pub year: i64,
    /// From 1 to 12.
    pub month: i64,
}

impl Date {
    /// The last year that the game has.
    pub const LAST_YEAR: i64 = 5_000_000;

    /// The days of this month.
    pub fn days(self) -> u64 {
        let is_leap = self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0);
        [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][self.month as usize - 1]
    }

    /// The month and the day of it, so many days after 1 January of year 0.
    pub fn of_day(days: i64) -> (Self, i64) {
        // The calendar repeats after 400 years.
        let (mut month, mut left) = (Self { year: days / 146_097 * 400, month: 1 }, days % 146_097);
        while left >= month.days() as i64 {
            (month, left) = (month.next(), left - month.days() as i64);
        }
        (month, left + 1)
    }

    /// The month after.
    #[must_use]
    pub fn next(self) -> Self {
        Self { year: self.year + self.month / 12, month: self.month % 12 + 1 }
    }
}

macro_rules! settings {
    ($($field:ident: $name:literal, $default:literal, $least:literal..=$most:literal;)*) => {
        /// The game's settings that bear on a route. A switch is 0 or 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Settings {
            $(#[doc = concat!("`", $name, "`")] pub $field: i64,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Settings {
            /// What the game calls them.
            pub const NAMES: &[&str] = &[$($name,)*];

            /// Their values, in the order of their names.
            pub fn values(self) -> impl Iterator<Item = i64> {
                [$(self.$field,)*].into_iter()
            }

            /// Changes the setting that the game calls `name`.
            pub fn set(&mut self, name: &str, value: i64) -> Result<()> {
                match names::choose("setting", name, &[$(($name, $name),)*])? {
                    $($name => self.$field = within($name, value, $least..=$most)?,)*
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

settings! {
    construction_cost: "difficulty.construction_cost", 0, 0..=2;
    vehicle_costs: "difficulty.vehicle_costs", 0, 0..=2;
    breakdowns: "difficulty.vehicle_breakdowns", 1, 0..=2;
    interest: "difficulty.initial_interest", 2, 2..=4;
    recessions: "difficulty.economy", 0, 0..=1;
    economy: "economy.type", 1, 0..=2;
    inflation: "economy.inflation", 0, 0..=1;
    maintenance: "economy.infrastructure_maintenance", 0, 0..=1;
    town_cargo: "economy.town_cargogen_mode", 1, 0..=1;
    town_scale: "economy.town_cargo_scale", 100, 15..=300;
    industry_scale: "economy.industry_cargo_scale", 100, 15..=300;
    wallclock: "economy.timekeeping_units", 0, 0..=1;
    minutes_a_year: "economy.minutes_per_calendar_year", 12, 0..=10080;
    gradual_loading: "order.gradual_loading", 1, 0..=1;
    select_goods: "order.selectgoods", 1, 0..=1;
    length_penalty: "order.station_length_loading_penalty", 1, 0..=1;
    train_model: "vehicle.train_acceleration_model", 1, 0..=1;
    road_model: "vehicle.roadveh_acceleration_model", 1, 0..=1;
    train_steepness: "vehicle.train_slope_steepness", 3, 0..=10;
    road_steepness: "vehicle.roadveh_slope_steepness", 7, 0..=10;
    no_wires: "vehicle.disable_elrails", 0, 0..=1;
    freight_trains: "vehicle.freight_trains", 1, 1..=255;
    plane_speed: "vehicle.plane_speed", 4, 1..=4;
    road_side: "vehicle.road_side", 1, 0..=1;
}

impl Settings {
    /// The days of an average month in the books.
    pub fn days_a_month(&self) -> f64 {
        if self.wallclock == 1 { WALLCLOCK_MONTH_DAYS as f64 } else { DAYS_A_MONTH }
    }

    /// The ticks of a year in the books, which the wallclock calls a period.
    pub fn ticks_a_year(&self) -> f64 {
        TICKS_A_DAY as f64 * 12.0 * self.days_a_month()
    }

    /// The share of a vehicle's listed running cost that such a year is charged. The list is for 365 days.
    pub fn running_share(&self) -> f64 {
        if self.wallclock == 1 { 12.0 * self.days_a_month() / 365.0 } else { 1.0 }
    }

    /// How many times as slowly as usual the calendar goes. It is infinite if the calendar stands still.
    pub fn calendar_slowness(&self) -> f64 {
        match (self.wallclock, self.minutes_a_year) {
            (0, _) => 1.0,
            (_, 0) => f64::INFINITY,
            (_, minutes) => minutes.max(USUAL_MINUTES) as f64 / USUAL_MINUTES as f64,
        }
    }

    /// The years that the calendar goes on by in a year of the books. Vehicles age by it, and prices rise.
    pub fn calendar_pace(&self) -> f64 {
        self.days_a_month() / DAYS_A_MONTH / self.calendar_slowness()
    }

    /// Refuses settings that no game under these rules can have.
    pub fn check(&self, rules: Rules) -> Result<()> {
        let usual = Self::default();
        let from_14 = [
            ("economy.town_cargo_scale", self.town_scale != usual.town_scale),
            ("economy.industry_cargo_scale", self.industry_scale != usual.industry_scale),
            ("economy.timekeeping_units", self.wallclock != usual.wallclock),
        ];
        let minutes = "economy.minutes_per_calendar_year";
        let (message, hint) = match from_14.into_iter().find(|&(_, is_set)| is_set && rules < Rules::V14) {
            Some((name, _)) => (
                format!("`{name}` came with OpenTTD 14, so the rules `{rules}` do not have it"),
                "use the rules 14 or 15, or leave it out",
            ),
            None if self.minutes_a_year != USUAL_MINUTES && self.wallclock == 0 => (
                format!("`{minutes}` counts only on the wallclock"),
                "set `economy.timekeeping_units` to 1, or leave it out",
            ),
            None if (1..USUAL_MINUTES).contains(&self.minutes_a_year) => (
                format!("`{minutes}` is {}, but the calendar cannot be sped up", self.minutes_a_year),
                "use 12 or more, or 0 for a calendar that stands still",
            ),
            None => return Ok(()),
        };
        Err(Diagnostic::new(message).code(Code::Conflict).hint(hint))
    }
}

/// A figure, if it is in the game's range for its key.
pub fn within<T: PartialOrd + fmt::Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let error = Diagnostic::new(format!("`{key}` is {value}, which is out of the game's range"));
    let hint = format!("use a number from {} to {}", range.start(), range.end());
    Err(error.code(Code::OutOfRange).of_key(key).hint(hint))
}

/// Refuses a key whose list is too long.
pub fn at_most(key: &str, entries: usize, most: usize) -> Result<()> {
    if entries <= most {
        return Ok(());
    }
    let error = Diagnostic::new(format!("`{key}` has more than the limit of {most} entries"));
    Err(error.code(Code::Limit).of_key(key).hint("leave some out"))
}
