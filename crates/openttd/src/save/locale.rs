//! Money and speeds as one save shows them.

use input::numbers::grouped;

use crate::{Currency, vehicles::Mode};

/// Each unit, with its factor before OpenTTD 14 and from it on. Tiles are counted in tenths.
const SPEEDS: [(&str, [f64; 2]); 6] = [
    ("mph", [1.0, 1.0]),
    ("km/h", [103.0 / 64.0, 1.609_344]),
    ("m/s", [1831.0 / 4096.0, 0.447_04]),
    ("tiles/day", [37.0 / 64.0; 2]),
    ("knots", [0.868_976; 2]),
    ("tiles/s", [0.289_352; 2]),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Locale {
    /// `None` for one whose rate the save does not hold. Pounds are then shown.
    pub(super) currency: Option<Currency>,
    /// The setting on land, and at sea and in the air.
    pub(super) speeds: [usize; 2],
    pub(super) is_from_14: bool,
    pub(super) is_wallclock: bool,
}

impl Locale {
    pub fn currency(self) -> Currency {
        self.currency.unwrap_or(Currency::POUND)
    }

    pub fn money(self, pounds: f64) -> String {
        self.currency().show(pounds)
    }

    /// Money to two figures, which is all that an estimate has.
    pub fn roughly(self, pounds: f64) -> String {
        self.currency().roughly(pounds)
    }

    /// The number that the game shows for a speed in km-ish/h, and its unit.
    pub fn speed_in_unit(self, speed: i64, mode: Mode) -> (f64, &'static str) {
        let setting = self.speeds[usize::from(matches!(mode, Mode::Ship | Mode::Aircraft))].min(4);
        let (unit, factors) = SPEEDS[if setting == 3 && self.is_wallclock { 5 } else { setting }];
        let shown = ((10.0 * speed as f64 * factors[usize::from(self.is_from_14)]).floor() / 16.0).floor();
        (if setting == 3 { shown / 10.0 } else { shown }, unit)
    }

    pub fn speed(self, speed: i64, mode: Mode) -> String {
        let (shown, unit) = self.speed_in_unit(speed, mode);
        format!("{} {unit}", grouped(shown, usize::from(unit.starts_with("tiles"))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_of_160_is_shown_as_the_game_shows_it() {
        let shown = |setting, is_wallclock| {
            Locale { currency: None, speeds: [1, setting], is_from_14: true, is_wallclock }
                .speed(160, Mode::Ship)
        };

        let all = [0, 1, 2, 3, 4].map(|setting| shown(setting, false));
        assert_eq!(all, ["100 mph", "160 km/h", "44 m/s", "5.7 tiles/day", "86 knots"]);
        assert_eq!(shown(3, true), "2.8 tiles/s");
    }
}
