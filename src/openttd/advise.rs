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
    #[arg(long, value_name = "N")]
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

/// Cash that repays the loan is not spent.
fn a_year(currency: Currency, steps: &[Step]) -> String {
    let gain = currency.roughly(steps.iter().map(|step| step.estimated_gain).sum());
    let purchases = steps.iter().filter(|step| !matches!(step.action, Action::Repay { .. }));
    match purchases.map(|step| step.estimated_cost).sum::<f64>() {
        cost if cost > 0.0 => format!("costs about {}, and adds about {gain} a year", currency.roughly(cost)),
        _ => format!("adds about {gain} a year"),
    }
}

fn plan(todo: &[Step], currency: Currency, shown: usize) -> String {
    if todo.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{BOLD}What to do{BOLD:#}\n");
    text += &wrapped("", &format!("In all, this plan {}.", a_year(currency, todo)));
    let groups = Vec::from_iter(todo.chunk_by(|a, b| a.group == b.group));
    for (number, steps) in (1..).zip(&groups).take(shown) {
        let mut sentences = Vec::from_iter(steps.iter().map(|step| step.text.as_str()));
        sentences.dedup();
        let lead = if matches!(steps[0].action, Action::Statue { .. }) {
            String::new()
        } else {
            format!("{}: ", steps[0].group)
        };
        text += &wrapped(
            &format!("{number:>3}. "),
            &format!("{lead}{} That {}.", sentences.join(" "), a_year(currency, steps)),
        );
    }
    let hidden = groups.len().saturating_sub(shown);
    text + &if hidden > 0 { format!("     There are {hidden} more.\n") } else { String::new() }
}

fn screen(advice: &Advice, currency: Currency, shows_all: bool) -> String {
    let most = |usual| if shows_all { usize::MAX } else { usual };
    let (rating, findings): (Vec<_>, Vec<_>) =
        advice.findings.iter().partition(|it| it.kind == Kind::CompanyRating);
    let (urgent, others): (Vec<&Finding>, Vec<_>) =
        findings.iter().partition(|it| it.priority == Priority::Urgent);
    let others = others
        .into_iter()
        .filter(|it| shows_all || it.priority == Priority::Notable)
        .take(most(FINDINGS_SHOWN));
    let section = |heading: &str, findings: Vec<&Finding>| match findings.is_empty() {
        true => String::new(),
        false => {
            format!("\n{BOLD}{heading}{BOLD:#}")
                + &findings.iter().map(|it| finding("-", it, currency, most(1))).collect::<String>()
        }
    };

    let mut text = format!("{BOLD}{}, {}{BOLD:#}\n", printable(&advice.company), advice.date);
    let is_fine = advice.todo.is_empty() && findings.iter().all(|it| it.priority == Priority::Minor);
    text += if is_fine {
        "Nothing was found that would pay to fix.\n"
    } else {
        "Costs and gains are estimates.\n"
    };
    text += &section("Mend this first", urgent);
    text += &plan(&advice.todo, currency, most(GROUPS_SHOWN));
    text += &section("Worth a look", others.chain(rating).collect());
    let more = (!shows_all && !findings.is_empty())
        .then(|| "Add --all to see every step, its reasons, and what may never pay.".to_owned());
    let notes: String = advice.notes.iter().chain(&more).map(|note| wrapped("", note)).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}
