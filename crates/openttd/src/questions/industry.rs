//! An industry's production over the years.

use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Climate, Rules, Settings, TICKS_A_DAY,
    economy::{
        industry::{self, Industry, Life, Service, original, smooth},
        production::{self, Chances},
        scale::Yield,
    },
    within,
};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub rules: Rules,
    pub climate: Climate,
    pub settings: Settings,
    pub industry: Industry,
    /// Units a month of its first output, as the game shows them. With `None`, the type's usual.
    pub production: Option<i64>,
    pub service: Service,
    pub years: i64,
    /// For the original economy: the map's tiles, and its industries.
    pub original: Option<[i64; 2]>,
}

/// An industry's production over the years.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "IndustryFuture")]
pub struct Answer {
    /// The type of industry.
    pub industry: &'static str,
    /// How its production can change.
    pub life: Life,
    /// How well it is served.
    pub service: Service,
    /// The units that it makes every 256 ticks, before the game's scale.
    pub rate: i64,
    /// The units that it makes a month now.
    pub production: f64,
    /// The chance of a rise in any month.
    pub chance_up: f64,
    /// The chance of a fall in any month.
    pub chance_down: f64,
    /// What the mean is multiplied by in the end.
    pub factor: f64,
    /// The chance that it has closed by the end.
    pub closed: f64,
    /// The years until the mean has doubled.
    pub years_to_double: Option<f64>,
    /// The same in hours of play.
    pub hours_to_double: Option<f64>,
    /// Each year, from year 0.
    pub years: Vec<Year>,
}

/// One year's production, in units a month. A closed industry counts as 0.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "IndustryYear")]
pub struct Year {
    /// The years from now.
    pub year: usize,
    /// The average.
    pub mean: f64,
    /// One industry in 20 makes less than this.
    pub p5: f64,
    /// Half make less than this.
    pub median: f64,
    /// One industry in 20 makes more than this.
    pub p95: f64,
    /// The chance that it has closed.
    pub closed: f64,
}

/// The units a month at each rate.
type Monthly = [f64; 256];

fn mean(chances: &Chances, monthly: &Monthly) -> f64 {
    chances.iter().zip(monthly).map(|(chance, units)| chance * units).sum()
}

fn year(year: usize, chances: &Chances, monthly: &Monthly) -> Year {
    let percentile = |share: f64| {
        let mut below = 0.0;
        let reaches = |chance: &f64| {
            below += chance;
            below >= share
        };
        monthly[chances.iter().position(reaches).unwrap_or(255)]
    };
    Year {
        year,
        mean: mean(chances, monthly),
        p5: percentile(0.05),
        median: percentile(0.5),
        p95: percentile(0.95),
        closed: chances[0],
    }
}

/// A processor passes on what it is given, and may close once it has been given nothing for five years.
fn idle(service: Service, map: Option<[i64; 2]>, rate: i64, months: usize) -> Vec<Chances> {
    let picked = |[tiles, industries]: [i64; 2]| {
        original::draws_a_month(tiles) * original::picked(industries) * original::IDLE_CLOSING
    };
    let monthly =
        if service == Service::Poor { map.map_or(smooth::idle_closing(), picked).min(1.0) } else { 0.0 };
    let open = |month: usize| libm::pow(1.0 - monthly, month.saturating_sub(60) as f64);
    (0..=months)
        .map(|month| {
            std::array::from_fn(|other| {
                if other == 0 { 1.0 - open(month) } else { open(month) * f64::from(other as i64 == rate) }
            })
        })
        .collect()
}

/// Works out the whole distribution, under one level of service throughout.
pub fn answer(request: &Request) -> Result<Answer> {
    let Request { industry, service, rules, settings, .. } = *request;
    let life = industry.life(request.climate);
    let months = 12 * within("years", request.years, 1..=500)? as usize;
    if let Some([tiles, industries]) = request.original {
        within("map_tiles", tiles, 64 * 64..=4096 * 4096)?;
        within("industries", industries, 1..=64_000)?;
    }
    let Some(&(_, base)) = industry.outputs.first() else {
        return Err(Diagnostic::new(format!(
            "a {} produces nothing, and never changes or closes",
            industry.name
        ))
        .of_key("industry")
        .hint("ask about the industry that supplies it"));
    };
    let output = Yield::of(Some(life), &settings);
    let stated =
        request.production.map(|units| within("production", units, 1..=output.most())).transpose()?;
    if life == Life::Processes && stated.is_none() {
        let message =
            format!("a {} makes only what it is brought, so it has no usual production", industry.name);
        let error = Diagnostic::new(message).code(Code::Missing).of_key("production");
        return Err(error.hint("give its `production`, which the game shows for the last month"));
    }
    let mut rate = stated.map_or(base, |units| output.rate_for(units as f64));
    let map =
        request.original.map(|[tiles, industries]| [original::tiles_by_clock(tiles, &settings), industries]);
    let (future, [chance_up, chance_down]) = match map {
        _ if life == Life::Processes => (idle(service, map, rate, months), [0.0; 2]),
        Some(map @ [tiles, industries]) => {
            let level = (0..6)
                .min_by_key(|&level| (original::rate(base, original::LEVELS[level]) - rate).abs())
                .unwrap_or(2);
            rate = original::rate(base, original::LEVELS[level]);
            let picks = original::draws_a_month(tiles) * original::picked(industries);
            (
                production::original(life, service, base, level, map, months),
                original::chances(life, service).map(|chance| chance * picks),
            )
        }
        None => {
            let other = industry
                .outputs
                .get(1)
                .map(|&(label, base)| if label == "PASS" { [base, 16] } else { [rate, 255] });
            (production::smooth(life, service, rate, other, months), smooth::chances(life, service))
        }
    };

    let monthly = &std::array::from_fn(|rate| output.monthly(rate as i64));
    let now = mean(&future[0], monthly);
    let mut years: Vec<Year> =
        future.iter().step_by(12).enumerate().map(|(index, chances)| year(index, chances, monthly)).collect();
    let mut years_to_double = future
        .iter()
        .position(|chances| mean(chances, monthly) >= 2.0 * now)
        .map(|months| months as f64 / 12.0);
    if rules == Rules::Wiki && request.original.is_none() && life == Life::Grows {
        // The page has one figure a year: no spread, no cap and no closure.
        for year in &mut years {
            let mean = now * industry::wiki_growth(service, year.year as f64);
            *year = Year { year: year.year, mean, p5: mean, median: mean, p95: mean, closed: 0.0 };
        }
        years_to_double =
            Some(1.0 / libm::log2(industry::wiki_growth(service, 1.0))).filter(|&years| years > 0.0);
    }
    let last = years[years.len() - 1];
    Ok(Answer {
        industry: industry.name,
        production: now,
        factor: last.mean / now,
        closed: last.closed,
        hours_to_double: years_to_double.map(|years| {
            years * settings.ticks_a_year() / TICKS_A_DAY as f64 * rules.seconds_a_day() / 3600.0
        }),
        life,
        service,
        rate,
        chance_up,
        chance_down,
        years_to_double,
        years,
    })
}
