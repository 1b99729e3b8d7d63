//! The flags that describe the player's game, and how figures are typed.

use diagnostic::{Diagnostic, Result};
use input::numbers;
use openttd::{Climate, Currency, Rules, Settings, SpeedUnit, economy::Cargo};

/// The flags that every question takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Your game", about = None, long_about = None)]
pub struct Game {
    /// Whose rules to follow: 13, 14, 15 or wiki [default: 15]
    #[arg(long, value_parser = named(Rules::named))]
    pub(super) rules: Option<Rules>,
    /// temperate, arctic, tropic or toyland [default: temperate]
    #[arg(long, value_parser = named(Climate::named))]
    pub(super) climate: Option<Climate>,
    /// The currency of money typed or shown; JSON and CSV stay in pounds [default: GBP]
    #[arg(long, value_parser = named(Currency::named))]
    pub(super) currency: Option<Currency>,
    /// The unit of speeds typed or shown: km/h, mph, or the game's inner kmish
    #[arg(long, default_value = "km/h", value_parser = named(SpeedUnit::named))]
    pub(super) speed_unit: SpeedUnit,
}

impl Game {
    pub(super) fn rules(&self) -> Rules {
        self.rules.unwrap_or_default()
    }

    pub(super) fn climate(&self) -> Climate {
        self.climate.unwrap_or_default()
    }

    pub(super) fn currency(&self) -> Currency {
        self.currency.unwrap_or(Currency::POUND)
    }

    pub(super) fn cargo(&self, typed: Option<&String>) -> Result<Option<Cargo>> {
        typed.map(|typed| Cargo::named(typed, self.climate())).transpose()
    }

    pub(super) fn money(&self, pounds: i64) -> String {
        self.currency().show(pounds as f64)
    }

    pub(super) fn speed(&self, speed: i64) -> String {
        self.speed_unit.show(speed)
    }
}

#[derive(clap::Args)]
pub(super) struct SettingsArg {
    /// A setting by the game's own name, such as vehicle.plane_speed=1
    #[arg(long = "set", value_name = "NAME=NUMBER", value_delimiter = ',', value_parser = setting)]
    settings: Vec<(String, i64)>,
}

impl SettingsArg {
    pub(super) fn get(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        self.settings.iter().try_for_each(|(name, value)| settings.set(name, *value))?;
        Ok(settings)
    }
}

fn setting(typed: &str) -> std::result::Result<(String, i64), &'static str> {
    let (name, value) = typed.split_once('=').ok_or("write a setting as NAME=NUMBER")?;
    Ok((name.into(), whole(value)?))
}

/// Lets the library find a name, and tell of the nearest.
pub(super) fn named<T: 'static>(
    find: fn(&str) -> Result<T>,
) -> impl Fn(&str) -> std::result::Result<T, String> + Clone + Send + Sync + 'static {
    move |typed| {
        find(typed).map_err(|Diagnostic { message, hint, .. }| match hint {
            Some(hint) => format!("{message}; {hint}"),
            None => message,
        })
    }
}

/// A whole number, with or without a sign, marks between its thousands, or `%`.
pub(super) fn whole(typed: &str) -> std::result::Result<i64, &'static str> {
    let typed = typed.trim().trim_end_matches('%').trim_end();
    let typed = typed.replace('−', "-");
    let number = match numbers::read_decimal(&typed) {
        // Only a whole number is wanted, so the mark in 1,250 is between thousands.
        Err(numbers::Unreadable::Ambiguous { .. }) => typed.replace([',', '.'], "").parse().ok(),
        number => number.ok(),
    };
    let number = number.filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    number.map(|number| number as i64).ok_or("use a whole number of at most 15 digits")
}
