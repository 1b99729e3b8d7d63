//! `openttd share`.

use input::numbers::trimmed;
use openttd::{
    economy::{sharing::Candidate, station},
    questions::share,
    within,
};

use super::{Game, Given, Question, Report, flags::whole};
use diagnostic::Result;
use input::numbers::percent;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The units produced
    #[arg(long, default_value = "100", value_parser = whole)]
    amount: i64,
    /// Your stations' ratings, in percent
    #[arg(long, default_value = "67", value_delimiter = ',', action = clap::ArgAction::Set, value_parser = whole)]
    ratings: Vec<i64>,
    /// Each rival's rating; join the ratings of one rival's stations with +
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = rival)]
    rivals: Vec<Rival>,
    /// The ratings are in the game's points, out of 255
    #[arg(long)]
    points: bool,
}

#[derive(Clone)]
struct Rival(Vec<i64>);

fn rival(typed: &str) -> std::result::Result<Rival, &'static str> {
    typed.split('+').map(whole).collect::<std::result::Result<_, _>>().map(Rival)
}

impl Question for Args {
    fn ask(&self, game: &Game, _: &mut Given) -> Result<Report> {
        within("the number of rivals", self.rivals.len(), 0..=14)?;
        let (companies, mut stations) =
            ([&self.ratings].into_iter().chain(self.rivals.iter().map(|rival| &rival.0)), Vec::new());
        for (ratings, company) in companies.zip(0..) {
            for &typed in ratings {
                let rating = if self.points {
                    typed
                } else {
                    station::from_percent(within("a rating", typed, 0..=100)?)
                };
                stations.push(Candidate { company, rating });
            }
        }
        let answer = share::answer(&share::Request { rules: game.rules(), amount: self.amount, stations })?;
        let units = |share: &share::Share| share.units as f64 + share.fraction as f64 / 256.0;
        let yours: f64 = answer.stations.iter().filter(|share| share.company == 0).map(units).sum();
        let mut report =
            Report::new(&answer, format!("You get {} of {} units", trimmed(yours, 1), answer.amount));
        let row = |share: &share::Share| {
            let owner = if share.company == 0 { "yours".into() } else { format!("rival {}", share.company) };
            [owner, format!("{}%", station::percent(share.rating)), trimmed(units(share), 1)]
        };
        report.table("l", ["Station", "Rating", "Units"], answer.stations.iter().map(row));
        report.say(format!(
            "In all {} is transported, which an industry takes as {} service.",
            percent(answer.transported / answer.amount as f64),
            ["poor", "good", "excellent"][answer.service as usize]
        ));
        if game.rules() != openttd::Rules::Wiki {
            report.say("The best rating sets that total. Companies split it by their best ratings, then stations by theirs.");
        }
        report.what_if("Your first station gets", &answer.what_if, |units| trimmed(units, 1));
        Ok(report)
    }
}
