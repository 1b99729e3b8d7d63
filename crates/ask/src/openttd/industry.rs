//! `openttd industry`.

use chart::Chart;
use diagnostic::Result;
use input::{
    names::title,
    numbers::{counted, percent},
};
use openttd::{
    economy::industry::{
        Industry, Life, Service,
        original::{USUAL_INDUSTRIES, USUAL_TILES},
    },
    questions::industry::{self, Year},
    typed::Percent,
    within,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Explained, Explanation, game::Game, refuse_any, rounded};
use crate::{Context, Question};

/// Asks how an industry's production changes over the years.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct IndustryRequest {
    /// The type of industry, or the cargo that it makes.
    industry: String,
    /// The units that it makes a month now, as the game shows them. [default: the usual for its type, if it is a raw producer]
    production: Option<i64>,
    /// How well it is served: poor, good (over 60% transported) or excellent (over 80%).
    service: Service,
    /// How many years to look ahead.
    years: i64,
    /// The game's type of economy: smooth or original.
    economy: Economy,
    /// How many tiles the map has, in the original economy.
    #[schemars(extend("default" = USUAL_TILES))]
    map_tiles: Option<i64>,
    /// How many industries the map has, in the original economy.
    #[schemars(extend("default" = USUAL_INDUSTRIES))]
    industries: Option<i64>,
    /// The game's scale of industry cargo production, in percent. [default: 100]
    scale: Option<Percent>,
    /// The game is on the wallclock, where a month is a minute of 30 days and a year is a period.
    wallclock: bool,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Default for IndustryRequest {
    fn default() -> Self {
        Self {
            industry: "coal mine".into(),
            production: None,
            service: Service::Good,
            years: 50,
            economy: Economy::Smooth,
            map_tiles: None,
            industries: None,
            scale: None,
            wallclock: false,
            game: Game::default(),
        }
    }
}

/// How the game changes production.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "EconomyType")]
enum Economy {
    /// Often, and by a few percent.
    Smooth,
    /// Seldom, and by doubling or halving it.
    Original,
}

impl Question for IndustryRequest {
    const NAME: &'static str = "openttd/industry";
    type Figures = Explained<industry::Answer>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let game = &self.game;
        if self.economy == Economy::Smooth {
            let keys = [("map_tiles", self.map_tiles.is_some()), ("industries", self.industries.is_some())];
            refuse_any(
                keys,
                "counts only in the original economy",
                "set `economy` to original, or leave this out",
            )?;
        }
        let map = [self.map_tiles.unwrap_or(USUAL_TILES), self.industries.unwrap_or(USUAL_INDUSTRIES)];
        let industry =
            Industry::named(&self.industry, game.climate()).map_err(|error| error.of_key("industry"))?;
        let mut settings = game.on_clock(self.wallclock)?;
        if let Some(Percent(scale)) = self.scale {
            let is_processor = industry.life(game.climate()) == Life::Processes;
            refuse_any(
                [("scale", is_processor)],
                "does not apply to what is made from deliveries",
                "leave it out",
            )?;
            settings.industry_scale = within("scale", scale, 15..=300)?;
            settings.check(game.rules()).map_err(|error| error.of_key("scale"))?;
        }
        let request = industry::Request {
            rules: game.rules(),
            climate: game.climate(),
            settings,
            industry,
            production: self.production,
            service: self.service,
            years: self.years,
            original: (self.economy == Economy::Original).then_some(map),
        };
        let answer = industry::answer(&request)?;
        Ok(game.explained(answer, |answer| explain(answer, &request, context.job.charts)))
    }
}

fn explain(answer: &industry::Answer, request: &industry::Request, size: chart::Size) -> Explanation {
    let mut explanation = Explanation::new(format!(
        "This {} makes {} units a month now, and will make {} on average in {}.",
        answer.industry,
        rounded(answer.production),
        rounded(answer.production * answer.factor),
        counted(request.years, "year")
    ));
    let row = |year: &Year| {
        let [mean, low, median, high] = [year.mean, year.p5, year.median, year.p95].map(rounded);
        [year.year.to_string(), mean, low, median, high, percent(year.closed)]
    };
    let last = request.years as usize;
    let shown = answer.years.iter().filter(|year| year.year % last.div_ceil(10) == 0 || year.year == last);
    explanation.table(
        "r",
        ["Year", "Average", "Bad case", "Middle case", "Good case", "Closed"],
        shown.map(row),
    );
    let changes = match answer.life {
        Life::Processes => {
            "Its production follows what you bring it. It may close after five years without a delivery."
                .into()
        }
        Life::Steady => "The production of this type of industry never changes.".into(),
        Life::Dwindles => format!(
            "Its production never rises, however well it is served. Each month it has a {} chance to fall.",
            percent(answer.chance_down)
        ),
        Life::Grows => format!(
            "Each month, production has a {} chance to rise and a {} chance to fall.",
            percent(answer.chance_up),
            percent(answer.chance_down)
        ),
    };
    let doubling = answer.years_to_double.zip(answer.hours_to_double).map(|(years, hours)| {
        format!("The average doubles in {years:.1} years, which is {hours:.1} hours of play.")
    });
    let cases = "Figures are units a month. One industry in 20 does worse than the bad case, and one in 20 better than the good case.";
    explanation.list([cases.into(), changes].into_iter().chain(doubling));

    let outcome = |(service, share): (Service, &str)| {
        let row =
            |it: &industry::Answer| [share.into(), rounded(it.production * it.factor), percent(it.closed)];
        if service == request.service {
            return Some(row(answer));
        }
        industry::answer(&industry::Request { service, ..*request }).ok().as_ref().map(row)
    };
    let outcomes = Service::ALL.into_iter().zip(["up to 60%", "over 60%", "over 80%"]).filter_map(outcome);
    explanation.table("l", ["If you transport", "Average in the end", "Closed"], outcomes);

    let line =
        |figure: fn(&Year) -> f64| answer.years.iter().map(|year| (year.year as f64, figure(year))).collect();
    let fan = answer.years.iter().map(|year| [year.year as f64, year.p5, year.p95]).collect();
    let chart = Chart {
        title: title(answer.industry),
        x_label: "Years".into(),
        y_label: "Units a month".into(),
        lines: vec![
            ("Average".into(), line(|year| year.mean)),
            ("Middle case".into(), line(|year| year.median)),
        ],
        band: Some(("Nine in ten".into(), fan)),
        ..Chart::default()
    };
    explanation.draw(chart, size);
    explanation
}
