//! `battle missiles`.

use std::path::PathBuf;

use ask::battle::{Level, MissileCount, MissilesRequest};
use battle::missiles::{Missiles, Salvo};
use input::{
    Value,
    numbers::{counted, grouped},
};

use super::{
    scenario,
    spoils_table::clock,
    words::{self, amount, indented, paragraphs},
};
use crate::{
    failure::Result,
    job,
    output::{self, Format, FormatArg, Table},
    source,
};

/// How many of OGame's interplanetary missiles clear a defence, and what a salvo destroys
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ogame-raid | theorycraft battle missiles - --anti-ballistic-missiles 4 --salvo 12 --target plasma_turret"
)]
pub(crate) struct Args {
    /// The scenario, or - for standard input
    #[arg(required_unless_present = "defender")]
    file: Option<PathBuf>,
    /// Take the attacker's research from a pasted text
    #[arg(long, value_name = "FILE")]
    attacker: Option<PathBuf>,
    /// Take the defender from a pasted espionage report or a CSV
    #[arg(long, value_name = "FILE")]
    defender: Option<PathBuf>,
    /// Take the speed of the flight from your server's serverData.xml
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Take what a pasted text does not show of the defender as empty
    #[arg(long)]
    unseen_as_empty: bool,
    /// The attacker's level of Weapons Technology [default: the scenario's]
    #[arg(long, value_name = "LEVEL", value_parser = |typed: &str| Value::new("weapons", typed).read::<Level>())]
    weapons: Option<Level>,
    /// The defender's anti-ballistic missiles [default: the scenario's]
    #[arg(long, value_name = "COUNT", value_parser = missiles)]
    anti_ballistic_missiles: Option<MissileCount>,
    /// Also say what this many missiles destroy
    #[arg(long, value_name = "COUNT", value_parser = missiles)]
    salvo: Option<MissileCount>,
    /// The defence that the salvo is aimed at [default: the first in the game's order]
    #[arg(long, value_name = "DEFENCE")]
    target: Option<String>,
    /// Which guess at the defender to fire at [default: the one that takes the most missiles]
    #[arg(long, value_name = "NAME")]
    guess: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

fn missiles(typed: &str) -> diagnostic::Result<MissileCount> {
    Value::new("missiles", typed).read()
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (scenario, designs) = self.file.as_deref().map(scenario::with_designs).transpose()?.unzip();
        let request = MissilesRequest {
            scenario,
            designs: designs.flatten(),
            attacker: self.attacker.as_deref().map(source::text).transpose()?,
            defender: self.defender.as_deref().map(source::text).transpose()?,
            server: self.server.as_deref().map(source::text).transpose()?,
            unseen_as_empty: self.unseen_as_empty,
            weapons: self.weapons,
            anti_ballistic_missiles: self.anti_ballistic_missiles,
            salvo: self.salvo,
            target: self.target,
            guess: self.guess,
        };
        let answer = job::ask(request, None, "missiles")?;
        match self.output.format {
            Format::Table => output::print(&draw(&answer.figures)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(rows(&answer.figures)),
        }
    }
}

/// A row for each defence, then one for all of them, and then the remarks.
fn rows(found: &Missiles) -> Vec<Vec<String>> {
    let row = |part: &str, name: &str, figures: [Option<u64>; 4]| {
        let cells = figures.map(|figure| figure.map_or(String::new(), |figure| figure.to_string()));
        [part, name].map(String::from).into_iter().chain(cells).collect()
    };
    let mut rows =
        vec![["part", "name", "count", "hull", "missiles", "destroyed"].map(String::from).to_vec()];
    for it in &found.defences {
        rows.push(row("defence", &it.name, [Some(it.count), Some(it.hull), Some(it.missiles), it.destroyed]));
    }
    rows.push(row(
        "to_clear",
        found.guess.as_deref().unwrap_or_default(),
        [None, None, Some(found.to_clear), None],
    ));
    rows.extend(found.why.iter().map(|why| row("why", why, [None; 4])));
    rows.extend(found.assumptions.iter().map(|assumption| row("assumption", assumption, [None; 4])));
    rows
}

fn price(cost: [f64; 3]) -> String {
    let [metal, crystal, deuterium] = cost.map(|it| amount(it, 0));
    format!("{metal} metal, {crystal} crystal and {deuterium} deuterium")
}

fn clearing(found: &Missiles) -> String {
    let stopped = found.anti_ballistic_missiles.filter(|&count| count > 0);
    let stopped =
        stopped.map(|count| format!(", of which anti-ballistic missiles stop {}", grouped(count as f64, 0)));
    format!(
        "It takes {} to clear the defence{}. That costs {}, and destroys defences worth {}.",
        counted(found.to_clear, "missile"),
        stopped.unwrap_or_default(),
        price(found.cost),
        amount(found.value, 0)
    )
}

fn salvo(salvo: &Salvo) -> String {
    format!(
        "A salvo of {} at {} destroys defences worth {}. Anti-ballistic missiles stop {} of it, and it costs {}.",
        counted(salvo.missiles, "missile"),
        salvo.target.as_deref().unwrap_or_default(),
        amount(salvo.value_destroyed, 0),
        grouped(salvo.stopped as f64, 0),
        price(salvo.cost)
    )
}

fn table(found: &Missiles) -> String {
    let mut table = Table::new("l");
    let salvo = found.salvo.iter().flat_map(|_| ["Destroyed", "Left"]);
    table.heading(["Defence", "Count", "Hull", "Missiles for it alone"].into_iter().chain(salvo));
    for it in &found.defences {
        let salvo = it.destroyed.into_iter().flat_map(|destroyed| [destroyed, it.count - destroyed]);
        let figures = [it.count, it.hull, it.missiles].into_iter().chain(salvo);
        table.row([indented(&it.name)].into_iter().chain(figures.map(|figure| grouped(figure as f64, 0))));
    }
    table.draw()
}

fn draw(found: &Missiles) -> String {
    let guess = found.guess.iter().map(|guess| format!("This is against the guess \"{guess}\"."));
    if found.defences.is_empty() {
        return paragraphs(["There is no defence for missiles to destroy.".into()].into_iter().chain(guess));
    }
    let answers =
        found.why.iter().cloned().chain(found.salvo.iter().map(salvo)).chain([clearing(found)]).chain(guess);
    let damage = format!("A missile does {} damage to hulls.", grouped(found.damage as f64, 0));
    let range =
        found.range.map(|systems| format!("The attacker's missiles reach {}.", counted(systems, "system")));
    let flight = found.flight.map(|flight| {
        format!(
            "The flight over {} takes {}, and needs Impulse Drive {}.",
            counted(flight.systems, "system"),
            clock(flight.seconds),
            flight.impulse_drive
        )
    });
    words::spaced([
        paragraphs(answers),
        table(found),
        paragraphs([damage].into_iter().chain(range).chain(flight).chain(found.assumptions.iter().cloned())),
    ])
}
