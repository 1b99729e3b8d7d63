//! A campaign's story and its odds, for people and as CSV.

use std::path::Path;

use battle::campaign::{Outlook, Story};
use input::numbers::grouped;
use serde_json::{Value, json};

use super::words::{self, amount, indented, paragraphs, range};
use crate::output::{self, BOLD, Table, percent};

fn news(story: &Story, folder: &Path) -> String {
    let mut text = String::new();
    for day in story.news.chunk_by(|a, b| a.day == b.day) {
        text += &format!("{BOLD}Day {}{BOLD:#}\n", day[0].day);
        for news in day {
            let reader = if story.viewer.is_some() { String::new() } else { format!("{}: ", news.player) };
            text += &output::wrapped("  ", &format!("{reader}{}", news.text));
            let report = news.report.iter().map(|name| format!("Report: {}", folder.join(name).display()));
            text.extend(report.map(|line| output::wrapped("    ", &line)));
        }
    }
    if text.is_empty() { "There is no news.\n".into() } else { text }
}

fn planets(story: &Story) -> String {
    let mut table = Table::new("lllrrrrrl");
    table.heading(["Planet", "At", "Owner", "Energy", "Troops", "People", "Buildings", "Defences", ""]);
    for planet in &story.planets {
        let mut row = vec![indented(&planet.name), planet.at.clone(), planet.owner.clone()];
        row.extend(match planet.state {
            Some(state) => state.figures().map(|figure| grouped(figure as f64, 0)),
            None => ["?"; 5].map(String::from),
        });
        row.extend(planet.seen.filter(|_| planet.queue.is_none()).map(|day| format!("on day {day}")));
        table.row(row);
    }
    table.draw()
}

fn fleets(story: &Story) -> String {
    let mut table = Table::new("lll");
    table.heading(["Fleet", "Owner", "At", "Start", "Left", "Health"]);
    for fleet in &story.fleets {
        table.row([&indented(&fleet.name), &fleet.owner, &fleet.at]);
        for group in &fleet.units {
            let mut row = vec![indented(&format!("  {}", group.name)), String::new(), String::new()];
            row.extend([group.count, group.survivors].map(|count| grouped(count as f64, 0)));
            row.extend(group.health.map(|health| format!("{health:.0}%")));
            table.row(row);
        }
    }
    table.draw()
}

/// `folder` is where its reports are kept.
pub(super) fn draw_story(story: &Story, folder: Option<&Path>) -> String {
    let readings =
        story.readings.iter().map(|it| format!("{} would hold {} with {}", it.player, it.planet, it.switch));
    let keep =
        (folder.is_none() && !story.reports.is_empty()).then_some("Add --save FOLDER to keep the reports.");
    words::spaced([
        news(story, folder.unwrap_or(Path::new(""))),
        planets(story),
        fleets(story),
        words::open_rules("With the same dice,", readings),
        paragraphs(keep) + &words::repeat(&format!("--seed {} --trial {}", story.seed, story.trial)),
    ])
}

/// The news, and then the readings as news for nobody.
pub(super) fn story_rows(story: &Story) -> Vec<Value> {
    let readings = story.readings.iter().map(|it| {
        let text = format!("{} would hold {} with {}", it.player, it.planet, it.switch);
        json!({ "day": null, "player": null, "text": text, "report": null })
    });
    story.news.iter().map(|news| json!(news)).chain(readings).collect()
}

pub(super) fn draw_outlook(outlook: &Outlook) -> String {
    let mut planets = Table::new("lll");
    planets.heading(["Planet", "At the start", "At the end", "Chance", "Range"]);
    for planet in &outlook.planets {
        let mut start = [indented(&planet.name), planet.owner.clone()];
        for holder in &planet.holders {
            let end = [holder.player.clone(), percent(holder.chance.p), range(holder.chance)];
            planets.row(std::mem::take(&mut start).into_iter().chain(end));
        }
    }
    let mut players = Table::new("l");
    players.heading(["Player", "Ships", "Lost", "Spread", "Value lost", "Bad case", "Good case"]);
    for player in &outlook.players {
        let lost = player.ships_lost;
        let value = player.value_lost;
        let ships =
            [amount(player.ships as f64, 0), amount(lost.mean, 1), format!("±{}", amount(lost.sd, 1))];
        let values = [value.mean, value.p95, value.p5].map(|sum| amount(sum, 0));
        players.row([indented(&player.name)].into_iter().chain(ships).chain(values));
    }
    let readings = outlook.readings.iter().map(|it| {
        format!(
            "{} would hold {} {} of the time with {}",
            it.player,
            it.planet,
            percent(it.chance.p),
            it.switch
        )
    });
    words::spaced([
        planets.draw() + &paragraphs(&outlook.idle_orders),
        players.draw(),
        words::open_rules("At the end,", readings),
        paragraphs([format!("{} {}", words::RANGES, words::CASES.replace("battle", "campaign"))])
            + &words::repeat(&format!("--runs {} --seed {}", outlook.runs, outlook.seed)),
    ])
}

pub(super) fn outlook_rows(outlook: &Outlook) -> Vec<Value> {
    let mut rows = Vec::new();
    let mut add = |part, planet: &str, player: &str, [mean, low, high]: [f64; 3], reading: &str| {
        rows.push(json!({
            "part": part, "planet": planet, "player": player, "mean": mean, "low": low, "high": high, "reading": reading,
            "why": "",
        }));
    };
    let figures = |chance: dice::Rate| [chance.p, chance.low, chance.high];
    for planet in &outlook.planets {
        planet.holders.iter().for_each(|it| add("holds", &planet.name, &it.player, figures(it.chance), ""));
    }
    for player in &outlook.players {
        for (part, lost) in [("ships_lost", player.ships_lost), ("value_lost", player.value_lost)] {
            add(part, "", &player.name, [lost.mean, lost.p5, lost.p95], "");
        }
    }
    outlook
        .readings
        .iter()
        .for_each(|it| add("reading", &it.planet, &it.player, figures(it.chance), &it.switch));
    rows.extend(outlook.idle_orders.iter().map(|why| {
        json!({
            "part": "why", "planet": "", "player": "", "mean": null, "low": null, "high": null, "reading": "",
            "why": why,
        })
    }));
    rows
}
