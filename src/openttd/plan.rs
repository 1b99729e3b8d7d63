//! `openttd plan`.

use std::path::PathBuf;

use diagnostic::{Diagnostic, names};
use openttd::{
    Currency,
    economy::Cargo,
    plan::{self, Figures, Plan, Proposal, Rank, Request},
    vehicles::Mode,
};

use super::{
    Game, Question, Report,
    flags::{SettingsArg, named, whole},
    rounded,
};
use crate::{
    failure::Result,
    files, input,
    job::{self, JobArgs},
    output::wrapped,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A saved game. Without --from and --to, the answer is what to build next in it
    #[arg(conflicts_with_all = ["distance", "production", "year", "rules", "climate", "settings"])]
    save: Option<PathBuf>,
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
    /// Write the winner as a route file
    #[arg(long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// How many times to run each finalist [default: up to 8]
    #[arg(long, value_parser = job::count)]
    runs: Option<u64>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    settings: SettingsArg,
}

fn rank(typed: &str) -> diagnostic::Result<Rank> {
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

    fn plan(&self, game: &Game) -> Result<(Plan, Currency)> {
        let Some(path) = &self.save else {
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
                plan::plan(&figures, &self.request(game.currency()), job::interruption())?,
                game.currency(),
            ));
        };
        let save = super::save::open(path)?;
        let currency = game.currency.unwrap_or(save.locale.currency());
        let cargo = self.cargo.as_ref().map(|typed| Cargo::named(typed, save.climate)).transpose()?;
        let (request, cancel) = (self.request(currency), job::interruption());
        let plan = save.company(self.company).and_then(|company| match (&self.from, &self.to) {
            (Some(from), Some(to)) => plan::between(&save, company, [from, to], cargo, &request, cancel),
            _ => plan::next_builds(&save, company, cargo, &request, cancel),
        });
        Ok((plan.map_err(|error| input::blame(path, error))?, currency))
    }
}

impl Question for Args {
    fn ask(&self, game: &Game) -> Result<Report> {
        let (plan, currency) = self.plan(game)?;
        let within =
            plan.budget.map_or(String::new(), |budget| format!(" within {}", currency.show(budget as f64)));
        let Some(best) = plan.routes.first() else {
            let verdict = format!("No route{within} makes a profit");
            return match self.output {
                Some(_) => {
                    Err(Diagnostic::new(verdict.to_lowercase()).hint("so no route file was written").into())
                }
                None => Ok(Report::new(&plan, verdict).with_rows("routes")),
            };
        };
        self.output.iter().try_for_each(|path| files::write_whole(path, best.route.as_bytes()))?;
        let is_survey = self.save.is_some() && self.from.is_none();
        let place = if self.save.is_some() {
            format!("{} from {} to {}: ", best.cargo, best.from, best.to)
        } else {
            String::new()
        };
        let verdict = format!("{place}{}, for about {} a year", fleet(best), currency.roughly(best.profit));
        let mut report = Report::new(&plan, wrapped("", &verdict).trim_end().into()).with_rows("routes");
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
        let notes: String =
            [&searched].into_iter().chain(&plan.notes).map(|note| wrapped("", note)).collect();
        report.say(format!("{notes}Repeat with --seed {}", plan.seed));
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
