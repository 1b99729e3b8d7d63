//! `openttd plan`. Its flags refer to an argument `save`, which each front end adds in its own way.

use chart::Chart;
use input::names;
use openttd::{
    Currency,
    economy::Cargo,
    plan::{self, Figures, Plan, Proposal, Rank, Request},
    vehicles::Mode,
};

use super::{
    Game, Given, Question, Report,
    flags::{SettingsArg, named, whole},
    rounded,
};
use crate::flags::{self as job, JobArgs};
use diagnostic::Result;

/// The flags that cannot go with a save.
pub const TOLD_BY_A_SAVE: [&str; 6] = ["distance", "production", "year", "rules", "climate", "settings"];

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// One of the save's industries or towns, by its name or a tile such as 120x45
    #[arg(long, requires_all = ["save", "to"])]
    from: Option<String>,
    /// The one to deliver to
    #[arg(long, requires = "from")]
    to: Option<String>,
    /// Whom to plan for, by the number that the game shows [default: the first player]
    #[arg(long, value_name = "N", requires = "save")]
    company: Option<usize>,
    /// What to carry
    #[arg(long, required_unless_present = "save")]
    cargo: Option<String>,
    /// Tiles from sign to sign
    #[arg(long, required_unless_present = "save", value_parser = whole)]
    distance: Option<i64>,
    /// Units a month; of passengers or mail, at each end
    #[arg(long, required_unless_present = "save", value_parser = whole)]
    production: Option<i64>,
    /// The year, which decides what is on sale
    #[arg(long, required_unless_present = "save", value_parser = whole)]
    year: Option<i64>,
    /// The most to spend on vehicles and line [default: in a save, what the company has and can borrow]
    #[arg(long, value_parser = whole)]
    budget: Option<i64>,
    /// What to rank by: profit or payback
    #[arg(long, default_value = "profit", value_parser = named(rank))]
    rank: Rank,
    /// Search only these: train, road, ship, aircraft
    #[arg(long, value_delimiter = ',', value_parser = named(Mode::named))]
    mode: Vec<Mode>,
    /// The platforms' length in tiles [default: that of the train, up to 7]
    #[arg(long, value_parser = whole)]
    platform: Option<i64>,
    /// The platforms of a station with several trains [default: 2]
    #[arg(long, value_parser = whole)]
    platforms: Option<i64>,
    /// Hills, each as the tiles before it, the tiles uphill, and those along its top
    #[arg(long, value_name = "AFTER:CLIMB:LEVEL", value_delimiter = ',', value_parser = hill)]
    hills: Vec<[i64; 3]>,
    /// How many times to run each finalist [default: up to 8]
    #[arg(long, value_parser = job::count)]
    runs: Option<u64>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    settings: SettingsArg,
}

fn rank(typed: &str) -> Result<Rank> {
    names::choose("ranking", typed, &[("profit", Rank::Profit), ("payback", Rank::Payback)])
}

fn hill(typed: &str) -> std::result::Result<[i64; 3], &'static str> {
    match typed.split(':').map(whole).collect::<std::result::Result<Vec<_>, _>>()?[..] {
        [after, climb] => Ok([after, climb, 0]),
        [after, climb, level] => Ok([after, climb, level]),
        _ => Err("write a hill as AFTER:CLIMB:LEVEL, such as 17:4:3"),
    }
}

impl Args {
    fn request(&self, currency: Currency) -> Request {
        Request {
            rank: self.rank,
            budget: self.budget.map(|budget| budget / currency.rate),
            modes: self.mode.clone(),
            platform: self.platform,
            platforms: self.platforms,
            hills: self.hills.clone(),
            seed: self.job.seed(),
            runs: self.runs,
            threads: self.job.threads.get(),
        }
    }

    fn plan(&self, game: &Game, given: &Given) -> Result<(Plan, Currency)> {
        let Some(save) = given.save else {
            let figures = Figures {
                rules: game.rules(),
                climate: game.climate(),
                settings: self.settings.get()?,
                year: self.year.unwrap_or_default(),
                cargo: game.cargo(self.cargo.as_ref())?.unwrap_or(Cargo::PASSENGERS),
                distance: self.distance.unwrap_or_default(),
                production: self.production.unwrap_or_default(),
            };
            return Ok((
                plan::plan(&figures, &self.request(game.currency()), given.cancel)?,
                game.currency(),
            ));
        };

        let currency = game.currency.unwrap_or(save.locale.currency());
        let cargo = self.cargo.as_ref().map(|typed| Cargo::named(typed, save.climate)).transpose()?;
        let (request, cancel) = (self.request(currency), given.cancel);
        let plan = save.company(self.company).and_then(|company| match (&self.from, &self.to) {
            (Some(from), Some(to)) => plan::between(save, company, [from, to], cargo, &request, cancel),
            _ => plan::next_builds(save, company, cargo, &request, cancel),
        });
        Ok((plan?, currency))
    }
}

impl Question for Args {
    fn ask(&self, game: &Game, given: &mut Given) -> Result<Report> {
        let (plan, currency) = self.plan(game, given)?;
        let within =
            plan.budget.map_or(String::new(), |budget| format!(" within {}", currency.show(budget as f64)));
        let Some(best) = plan.routes.first() else {
            let verdict = format!("No route{within} makes a profit");
            return Ok(Report::new(&plan, verdict).with_rows("routes"));
        };
        let is_survey = given.save.is_some() && self.from.is_none();
        let place = if given.save.is_some() {
            format!("{} from {} to {}: ", best.cargo, best.from, best.to)
        } else {
            String::new()
        };
        let verdict = format!("{place}{}, for about {} a year", fleet(best), currency.roughly(best.profit));
        let mut report = Report::new(&plan, verdict).with_rows("routes");
        let row = |route: &Proposal| {
            let payback = route.payback_years.map_or("never".into(), |years| format!("{years:.1} years"));
            let [profit, cost] = [route.profit, route.cost as f64].map(|sum| currency.show(sum));
            [fleet(route), stations(route), profit, cost, payback, format!("{:.0}%", route.rating_percent)]
        };
        let errand = |route: &Proposal| {
            let heading =
                format!("{}: {} to {}, {} tiles", route.cargo, route.from, route.to, route.distance);
            let subsidy = route.subsidy.zip(route.subsidy_months_left).map(|(sum, months)| {
                format!(
                    "  a subsidy adds about {}, if won within {months} month{}",
                    currency.roughly(sum),
                    if months == 1 { "" } else { "s" }
                )
            });
            let alone = |text: String| {
                std::array::from_fn(|column| if column == 0 { text.clone() } else { String::new() })
            };
            let mut own = row(route);
            own[0].insert_str(0, if is_survey { "  " } else { "" });
            is_survey.then(|| alone(heading)).into_iter().chain([own]).chain(subsidy.map(alone))
        };
        report.table(
            "ll",
            ["Vehicles", "Stations", "Profit", "Cost", "Payback", "Rating"],
            plan.routes.iter().flat_map(errand),
        );
        let searched = format!(
            "Of {} designs{within}, the {} most promising were run.",
            rounded(plan.designs as f64),
            rounded(plan.simulated as f64)
        );
        report.say(
            [&searched].into_iter().chain(&plan.notes).map(|note| format!("{note}\n")).collect::<String>()
                + &format!("Repeat with --seed {}", plan.seed),
        );
        let balance = |(rank, route): (u32, &Proposal)| {
            let at = |years: f64| (years, (route.profit * years - route.cost as f64) * currency.rate as f64);
            (format!("{rank}. {}", route.engine), vec![at(0.0), at(5.0)])
        };
        let (title, lines) =
            ("Profit so far, less the cost".into(), (1..).zip(&plan.routes).take(4).map(balance).collect());
        report.chart = Some(Chart {
            title,
            x_label: "Years".into(),
            y_label: currency.code.into(),
            lines,
            ..Chart::default()
        });
        Ok(report)
    }
}

fn fleet(route: &Proposal) -> String {
    let engines = if route.engines > 1 { "double " } else { "" };
    let wagons = match (route.wagons, route.mail_wagons) {
        (0, _) => String::new(),
        (1, _) => " with 1 wagon".into(),
        (wagons, 0) => format!(" with {wagons} wagons"),
        (wagons, mail) => format!(" with {wagons} wagons, {mail} for mail"),
    };
    format!("{} x {engines}{}{wagons}", route.vehicles, route.engine)
}

fn stations(route: &Proposal) -> String {
    let kind = match (route.platform, route.airport, route.mode) {
        (Some(tiles), ..) => format!("{tiles}-tile"),
        (_, Some(airport), _) => format!("{airport} airport"),
        (.., Mode::Ship) => "dock".into(),
        _ => "stop".into(),
    };
    kind + if route.full_load { ", full load" } else { "" }
}
