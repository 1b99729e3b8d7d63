//! `battle campaign`.

use std::path::{Path, PathBuf};

use battle::campaign::{Campaign, Outlook, Story};
use input::numbers::grouped;
use serde_json::json;

use super::{amount, indented, odds_table::interval, scenario::Joined};
use crate::{
    failure::Result,
    files,
    job::{self, JobArgs},
    output::{self, BOLD, Format, FormatArg, Table, percent},
    source::Source,
};

/// Play a Ferion campaign day by day, or give the odds of the whole of it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ferion-campaign > war.toml\n  theorycraft battle campaign war.toml --as Ada --save reports\n  theorycraft battle campaign war.toml --runs 2000"
)]
pub(crate) struct Args {
    /// The campaign, or - for standard input
    file: PathBuf,
    /// Show only this player's news, and what they know
    #[arg(long = "as", value_name = "PLAYER")]
    viewer: Option<String>,
    /// Play it this many times, and give the odds. They rest on every fleet, so they go with no --as
    #[arg(long, value_parser = job::count, conflicts_with_all = ["viewer", "save", "trial"])]
    runs: Option<u64>,
    /// Which of the seed's playings, from 0
    #[arg(long, default_value_t = 0)]
    trial: u64,
    /// Keep the reports that the news links to in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let joined = Joined::new(Source::read(&self.file)?, &self.file)?;
        let campaign = Campaign::parse(&joined.text).map_err(|error| joined.blame(error))?;
        let (request, cancel) = (super::request(&self.job, self.runs), job::interruption());
        if self.runs.is_some() {
            let outlook =
                job::with_steps("campaigns", |progress| campaign.outlook(&request, cancel, progress))?;
            joined.own.warn(
                &campaign.story(None, request.seed, 0, cancel).map_or(Vec::new(), |story| story.warnings),
            );
            return match self.output.format {
                Format::Table => output::print(&draw_outlook(&outlook)),
                Format::Json => output::print_json(&outlook),
                Format::Csv => output::print_records(&outlook_rows(&outlook)),
            };
        }
        let story = campaign.story(self.viewer.as_deref(), request.seed, self.trial, cancel)?;
        joined.own.warn(&story.warnings);
        if let Some(folder) = &self.save {
            files::make_folder(folder)?;
            story.reports.iter().try_for_each(|(name, report)| {
                files::write_whole(&folder.join(name), report.to_json().as_bytes())
            })?;
        }
        match self.output.format {
            Format::Table => output::print(&draw_story(&story, self.save.as_deref())),
            Format::Json => output::print_json(&story),
            Format::Csv => output::print_records(&story.news),
        }
    }
}

fn draw_story(story: &Story, folder: Option<&Path>) -> String {
    let mut text = String::new();
    for day in story.news.chunk_by(|a, b| a.day == b.day) {
        text += &format!("{BOLD}Day {}{BOLD:#}\n", day[0].day);
        for news in day {
            let to = if story.viewer.is_some() { String::new() } else { format!("{}: ", news.player) };
            text += &output::wrapped("  ", &format!("{to}{}", news.text));
            text.extend(news.report.iter().map(|name| {
                output::wrapped(
                    "    ",
                    &format!("Report: {}", folder.unwrap_or(Path::new("")).join(name).display()),
                )
            }));
        }
    }
    let (mut planets, mut fleets) = (Table::new("lllrrrrrl"), Table::new("lll"));
    planets.heading(["Planet", "At", "Owner", "Energy", "Troops", "People", "Buildings", "Defences", ""]);
    for planet in &story.planets {
        let figures =
            planet.state.map(|it| [it.energy, it.troops, it.population, it.buildings, it.defence_buildings]);
        let figures = figures
            .map_or([(); 5].map(|()| "?".into()), |figures| figures.map(|figure| grouped(figure as f64, 0)));
        let seen = planet.seen.filter(|_| planet.queue.is_none()).map(|day| format!("on day {day}"));
        planets.row(
            [indented(&planet.name), planet.at.clone(), planet.owner.clone()]
                .into_iter()
                .chain(figures)
                .chain(seen),
        );
    }
    fleets.heading(["Fleet", "Owner", "At", "Start", "Left", "Health"]);
    for fleet in &story.fleets {
        fleets.row([&indented(&fleet.name), &fleet.owner, &fleet.at]);
        for group in &fleet.units {
            let (counts, health) = (
                [group.count, group.survivors].map(|count| grouped(count as f64, 0)),
                group.health.map(|it| format!("{it:.0}%")),
            );
            fleets.row(
                [indented(&format!("  {}", group.name)), String::new(), String::new()]
                    .into_iter()
                    .chain(counts)
                    .chain(health),
            );
        }
    }
    let keep = if folder.is_none() && !story.reports.is_empty() {
        "Add --save FOLDER to keep the reports. "
    } else {
        ""
    };
    let text = if text.is_empty() { "There is no news.\n".into() } else { text };
    format!(
        "{text}\n{}\n{}\n{keep}Repeat: --seed {} --trial {}\n",
        planets.draw(),
        fleets.draw(),
        story.seed,
        story.trial
    )
}

fn draw_outlook(outlook: &Outlook) -> String {
    let (mut planets, mut players) = (Table::new("lll"), Table::new("l"));
    planets.heading(["Planet", "At the start", "At the end", "Chance", "95% interval"]);
    for planet in &outlook.planets {
        for (index, holder) in planet.holders.iter().enumerate() {
            let [name, owner] =
                if index == 0 { [indented(&planet.name), planet.owner.clone()] } else { Default::default() };
            planets.row([
                name,
                owner,
                holder.player.clone(),
                percent(holder.chance.p),
                interval(holder.chance),
            ]);
        }
    }
    players.heading(["Player", "Ships", "Lost", "Spread", "Value lost", "Bad case", "Good case"]);
    for player in &outlook.players {
        let (ships, value) = (player.ships_lost, player.value_lost);
        let counts = [
            indented(&player.name),
            amount(player.ships as f64, 0),
            amount(ships.mean, 1),
            format!("±{}", amount(ships.sd, 1)),
        ];
        players.row(counts.into_iter().chain([value.mean, value.p95, value.p5].map(|sum| amount(sum, 0))));
    }
    format!(
        "{}\n{}\nBad and good are 1 in 20. Repeat: --runs {} --seed {}\n",
        planets.draw(),
        players.draw(),
        outlook.runs,
        outlook.seed
    )
}

fn outlook_rows(outlook: &Outlook) -> Vec<serde_json::Value> {
    let row = |part, name: &str, player: &str, [mean, low, high]: [f64; 3]| json!({ "part": part, "planet": name, "player": player, "mean": mean, "low": low, "high": high });
    let holders = outlook.planets.iter().flat_map(|planet| {
        planet
            .holders
            .iter()
            .map(|it| row("holds", &planet.name, &it.player, [it.chance.p, it.chance.low, it.chance.high]))
    });
    let losses = outlook.players.iter().flat_map(|player| {
        [("ships_lost", player.ships_lost), ("value_lost", player.value_lost)]
            .map(|(part, it)| row(part, "", &player.name, [it.mean, it.p5, it.p95]))
    });
    holders.chain(losses).collect()
}
