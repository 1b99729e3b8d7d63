//! `openttd advise`.

use std::path::PathBuf;

use ask::openttd::AdviceRequest;
use diagnostic::printable;
use openttd::{
    Currency,
    advice::{Action, Advice, Case, Finding, Kind, Priority, Step},
};

use crate::{
    failure::Result,
    files::Force,
    job,
    output::{self, BOLD, Format, FormatArg, wrapped},
    source,
};

/// Without --all, so many routes or towns of the plan are shown, and so many other findings.
const GROUPS_SHOWN: usize = 12;
const FINDINGS_SHOWN: usize = 6;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The saved game, or - for standard input
    file: PathBuf,
    /// The company to advise, by the number that the game shows [default: the first player]
    #[arg(long, value_name = "N", value_parser = |typed: &str| typed.parse::<u16>().map_err(|_| "give the company's number, such as 1"))]
    company: Option<u16>,
    /// Show every step, and every finding with each of its cases
    #[arg(long)]
    all: bool,
    /// Draw your network in this file, with the findings marked on it
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(super) fn run(self) -> Result {
        let map = self.map.as_deref().map(|path| self.force.claim_picture(path)).transpose()?;
        let request = AdviceRequest { company: self.company, map: false, picture: map.is_some() };
        let mut answer = job::ask(request, Some(source::file(&self.file)?), "")?;
        if let Some((map, picture)) = map.zip(answer.figures.picture.take()) {
            map.write(picture.as_bytes())?;
            if map.is_standard_output() {
                return Ok(());
            }
        }
        let advice = &answer.figures.advice;
        match self.output.format {
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_records(&records(advice)),
            Format::Table => output::print(&screen(advice, Currency::named(advice.currency)?, self.all)),
        }
    }
}

fn records(advice: &Advice) -> Vec<serde_json::Value> {
    let cases = (1..)
        .zip(&advice.findings)
        .flat_map(|(rank, finding)| finding.cases.iter().map(move |case| (rank, finding.kind, case)));
    let record = |(rank, kind, case): (u32, Kind, &Case)| {
        serde_json::json!({
            "finding": rank, "kind": kind, "name": case.name, "x": case.xy.map(|xy| xy.0), "y": case.xy.map(|xy| xy.1),
            "title": case.title, "cause": case.cause, "remedy": case.remedy,
            "estimated_worth": case.estimated_worth, "estimated_cost": case.estimated_cost,
        })
    };
    cases.map(record).collect()
}

fn finding(number: &str, finding: &Finding, currency: Currency, shown: usize) -> String {
    let a_year = |worth: Option<f64>| {
        worth.filter(|&worth| worth > 0.0).map(|worth| format!("about {} a year", currency.roughly(worth)))
    };
    let worth = a_year(finding.estimated_worth).map_or(String::new(), |worth| format!(" (worth {worth})"));
    let mut text = format!(
        "\n{BOLD}{}{BOLD:#}",
        wrapped(&format!("{number:>3} "), &format!("{}{worth}", finding.title))
    );
    for case in finding.cases.iter().take(shown) {
        let is_one_of_many = finding.cases.len() > 1;
        let lead = if is_one_of_many { format!("{}. ", case.title) } else { String::new() };
        let sums = [
            case.estimated_cost.map(|cost| format!("Doing this costs about {}.", currency.roughly(cost))),
            a_year(case.estimated_worth).filter(|_| is_one_of_many).map(|worth| format!("It adds {worth}.")),
        ];
        let sums = sums.into_iter().flatten().collect::<Vec<_>>().join(" ");
        text += &wrapped("    Why:  ", &(lead + &case.cause));
        text += &wrapped(
            "    Do:   ",
            &if sums.is_empty() { case.remedy.clone() } else { format!("{} {sums}", case.remedy) },
        );
    }
    let mut seen = std::collections::HashSet::new();
    let names = finding.cases.iter().map(|case| case.name.as_str()).enumerate();
    let others: Vec<_> =
        names.filter(|&(index, name)| seen.insert(name) && index >= shown).map(|(_, name)| name).collect();
    match others.split_at(others.len().min(3)) {
        ([], _) => text,
        (named, []) => text + &wrapped("    Also: ", &named.join(", ")),
        (named, rest) => {
            text + &wrapped("    Also: ", &format!("{} and {} more", named.join(", "), rest.len()))
        }
    }
}

fn a_year(currency: Currency, steps: &[Step]) -> String {
    let gain = currency.roughly(steps.iter().map(|step| step.estimated_gain).sum());
    match steps.iter().map(|step| step.estimated_cost).sum::<f64>() {
        _ if matches!(steps[0].action, Action::Repay { .. }) => format!("saves about {gain} a year"),
        cost if cost > 0.0 => format!("costs about {}, and adds about {gain} a year", currency.roughly(cost)),
        _ => format!("adds about {gain} a year"),
    }
}

fn plan(todo: &[Step], currency: Currency, shows_all: bool) -> String {
    if todo.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{BOLD}What to do{BOLD:#}\n");
    let purchases = &todo[..todo.partition_point(|step| !matches!(step.action, Action::Repay { .. }))];
    if !purchases.is_empty() {
        let apart = if purchases.len() < todo.len() { "Without the loan" } else { "In all" };
        text += &wrapped("", &format!("{apart}, this plan {}.", a_year(currency, purchases)));
    }
    let mut hidden = 0;
    for (number, steps) in (1..).zip(todo.chunk_by(|a, b| a.group == b.group)) {
        // These come last only because no other step counts on them.
        let stands_alone = matches!(steps[0].action, Action::NewRoute { .. } | Action::Repay { .. });
        if number > GROUPS_SHOWN && !shows_all && !stands_alone {
            hidden += 1;
            continue;
        }
        let sentences = steps.chunk_by(|a, b| a.text == b.text).map(|same| match shows_all {
            true => format!("{} {}", same[0].text, same[0].reason),
            false => same[0].text.clone(),
        });
        let is_statue = matches!(steps[0].action, Action::Statue { .. });
        let lead = if is_statue { String::new() } else { format!("{}: ", steps[0].group) };
        let sentences = Vec::from_iter(sentences).join(" ");
        text += &wrapped(
            &format!("{number:>3}. "),
            &format!("{lead}{sentences} That {}.", a_year(currency, steps)),
        );
    }
    text + &if hidden > 0 { format!("     Not shown: {hidden} more.\n") } else { String::new() }
}

fn screen(advice: &Advice, currency: Currency, shows_all: bool) -> String {
    let most = |usual| if shows_all { usize::MAX } else { usual };
    let (rating, findings): (Vec<_>, Vec<_>) =
        advice.findings.iter().partition(|it| it.kind == Kind::CompanyRating);
    let those = |priority| Vec::from_iter(findings.iter().copied().filter(|it| it.priority == priority));
    let section = |heading: &str, findings: Vec<&Finding>| match findings.is_empty() {
        true => String::new(),
        false => {
            format!("\n{BOLD}{heading}{BOLD:#}")
                + &findings.iter().map(|it| finding("-", it, currency, most(1))).collect::<String>()
        }
    };

    let mut text = format!("{BOLD}{}, {}{BOLD:#}\n", printable(&advice.company), advice.date);
    let is_fine = advice.todo.is_empty() && findings.iter().all(|it| it.priority == Priority::Minor);
    text += if is_fine { "Nothing was found to fix.\n" } else { "Costs and gains are estimates.\n" };
    text += &section("Mend this first", those(Priority::Urgent));
    text += &plan(&advice.todo, currency, shows_all);
    text += &section(
        "Worth a look",
        those(Priority::Notable).into_iter().take(most(FINDINGS_SHOWN)).chain(rating).collect(),
    );
    if shows_all {
        text += &section("What the plan mends", those(Priority::Planned));
        text += &section("What may never pay to mend", those(Priority::Minor));
    }
    let more = (!shows_all && !findings.is_empty())
        .then(|| "Add --all to see every step, its reasons, and what may never pay.".to_owned());
    let notes: String = advice.notes.iter().chain(&more).map(|note| wrapped("", note)).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}
