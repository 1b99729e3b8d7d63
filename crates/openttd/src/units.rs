//! Money and speeds as the player's game shows them.

use diagnostic::Result;
use input::{names, numbers::grouped};
use schemars::JsonSchema;
use serde::Serialize;

/// Code, units to the pound, prefix and suffix.
const CURRENCIES: [(&str, i64, &str, &str); 42] = [
    ("GBP", 1, "£", ""),
    ("USD", 2, "$", ""),
    ("EUR", 2, "€", ""),
    ("JPY", 220, "¥", ""),
    ("ATS", 27, "", " S."),
    ("BEF", 81, "BEF ", ""),
    ("CHF", 2, "CHF ", ""),
    ("CZK", 41, "", " Kč"),
    ("DEM", 4, "DM ", ""),
    ("DKK", 11, "", " kr"),
    ("ESP", 333, "Pts ", ""),
    ("FIM", 12, "", " mk"),
    ("FRF", 13, "FF ", ""),
    ("GRD", 681, "", "Dr."),
    ("HUF", 378, "", " Ft"),
    ("ISK", 130, "", " Kr"),
    ("ITL", 3873, "", " L."),
    ("NLG", 4, "NLG ", ""),
    ("NOK", 12, "", " Kr"),
    ("PLN", 6, "", " zł"),
    ("RON", 5, "", " Lei"),
    ("RUR", 50, "", " p"),
    ("SIT", 479, "", " SIT"),
    ("SEK", 13, "", " Kr"),
    ("TRY", 3, "", " TL"),
    ("SKK", 60, "", " Sk"),
    ("BRL", 4, "R$ ", ""),
    ("EEK", 31, "", " EEK"),
    ("LTL", 4, "", " Lt"),
    ("KRW", 1850, "₩", ""),
    ("ZAR", 13, "R ", ""),
    ("GEL", 3, "", " GEL"),
    ("IRR", 4901, "", " Rls"),
    ("RUB", 80, "", " rub"),
    ("MXN", 24, "$", ""),
    ("NTD", 40, "NTD ", ""),
    ("CNY", 8, "¥", ""),
    ("HKD", 10, "HKD ", ""),
    ("INR", 90, "₹", ""),
    ("IDR", 19, "Rp", ""),
    ("MYR", 5, "RM", ""),
    ("LVL", 1, "", " Ls"),
];

/// A currency. The game reckons in pounds, and multiplies only to show.
#[derive(Clone, Copy, Debug)]
pub struct Currency {
    /// Its three letters.
    pub code: &'static str,
    /// Units to the pound.
    pub rate: i64,
    prefix: &'static str,
    suffix: &'static str,
}

impl Currency {
    /// The game's own.
    pub const POUND: Self = Self { code: "GBP", rate: 1, prefix: "£", suffix: "" };

    /// The currency with the number that saves use. 31 is the player's own, whose rate no save holds.
    pub fn with_id(id: usize) -> Option<Self> {
        let &(code, rate, prefix, suffix) = CURRENCIES.get(id - usize::from(id > 31)).filter(|_| id != 31)?;
        Some(Self { code, rate, prefix, suffix })
    }

    /// The currency with this code.
    pub fn named(typed: &str) -> Result<Self> {
        names::choose(
            "currency",
            typed,
            &CURRENCIES.map(|(code, rate, prefix, suffix)| (code, Self { code, rate, prefix, suffix })),
        )
    }

    /// So many pounds, to the nearest whole one.
    pub fn show(self, pounds: f64) -> String {
        self.marked(pounds.round() * self.rate as f64)
    }

    /// So many pounds, to two figures.
    pub fn roughly(self, pounds: f64) -> String {
        let amount = pounds * self.rate as f64;
        let unit = 10_u64.pow((amount.abs() as u64).max(10).ilog10() - 1) as f64;
        self.marked((amount / unit).round() * unit)
    }

    /// What the game writes before a sum, and after it.
    pub fn marks(self) -> [&'static str; 2] {
        [self.prefix, self.suffix]
    }

    /// The digits of a sum that is written with some currency's sign or code, and that mark.
    pub(crate) fn unmarked(typed: &str) -> Option<(&str, &'static str)> {
        let marks =
            CURRENCIES.iter().flat_map(|&(code, _, prefix, suffix)| [code, prefix.trim(), suffix.trim()]);
        let without = |mark: &'static str| {
            let digits = typed.strip_prefix(mark).or_else(|| typed.strip_suffix(mark))?.trim();
            digits.starts_with(|first: char| first.is_ascii_digit() || first == '-').then_some((digits, mark))
        };
        marks.filter(|mark| !mark.is_empty()).filter_map(without).max_by_key(|(_, mark)| mark.len())
    }

    /// Whether a sign or a code is this one's.
    pub(crate) fn has_mark(self, mark: &str) -> bool {
        [self.code, self.prefix.trim(), self.suffix.trim()].contains(&mark)
    }

    fn marked(self, amount: f64) -> String {
        let sign = if amount < 0.0 { "-" } else { "" };
        format!("{sign}{}{}{}", self.prefix, grouped(amount.abs(), 0), self.suffix)
    }
}

/// A unit of speed. The game's own is the km-ish/h, of which 1.6 make a mile an hour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SpeedUnit {
    /// Kilometres an hour.
    #[default]
    #[serde(rename = "km/h")]
    Kmh,
    /// Miles an hour.
    Mph,
    /// The game's own.
    Kmish,
}

impl SpeedUnit {
    /// The unit with this name.
    pub fn named(typed: &str) -> Result<Self> {
        let names = [
            ("km/h", Self::Kmh),
            ("kmh", Self::Kmh),
            ("kph", Self::Kmh),
            ("mph", Self::Mph),
            ("kmish", Self::Kmish),
        ];
        names::choose("speed unit", typed, &names)
    }

    /// How it is written after a number.
    pub fn symbol(self) -> &'static str {
        ["km/h", "mph", "km-ish/h"][self as usize]
    }

    /// The number that the game shows for a speed in km-ish/h.
    pub fn shown(self, speed: i64) -> i64 {
        match self {
            Self::Kmh => ((1030 * speed) >> 6) / 16,
            Self::Mph => 10 * speed / 16,
            Self::Kmish => speed,
        }
    }

    /// The least speed in km-ish/h that is shown as this number or more.
    pub fn read(self, shown: u16) -> i64 {
        let shown = i64::from(shown);
        (shown * 9 / 10..=2 * shown).find(|&speed| self.shown(speed) >= shown).unwrap_or(shown)
    }

    /// A speed in km-ish/h, with its unit.
    pub fn show(self, speed: i64) -> String {
        format!("{} {}", grouped(self.shown(speed) as f64, 0), self.symbol())
    }
}
