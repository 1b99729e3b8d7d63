//! `openttd save`.

use std::path::PathBuf;

use ask::openttd::SaveRequest;
use diagnostic::printable;
use input::numbers::{grouped, trimmed};
use openttd::{
    Currency,
    save::listing::{self, Listing},
};

use crate::{
    failure::Result,
    job,
    output::{self, BOLD, Format, FormatArg, Table},
    source,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The saved game, or - for standard input
    file: PathBuf,
    /// List only these [default: all]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    list: Vec<List>,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum List {
    Companies,
    Stations,
    Industries,
    Towns,
    Vehicles,
}

const LISTS: [(List, &str); 5] = [
    (List::Companies, "companies"),
    (List::Stations, "stations"),
    (List::Industries, "industries"),
    (List::Towns, "towns"),
    (List::Vehicles, "vehicles"),
];

/// An owner's id from this on is a town, or nobody.
const MOST_COMPANIES: usize = 15;

/// What a table writes out for a reader, and CSV leaves as a number.
#[derive(Clone)]
enum Cell {
    Text(String),
    Count(i64),
    Percent(i64),
    /// In pounds.
    Money(i64),
    /// In the save's own unit.
    Speed(f64, &'static str),
}

use Cell::{Count, Money, Percent, Speed, Text};

type Row = Vec<(&'static str, Cell)>;

fn or_blank<T>(value: Option<T>, cell: impl FnOnce(T) -> Cell) -> Cell {
    value.map_or(Text(String::new()), cell)
}

/// One row for each cargo, or one with blanks if there is none.
fn by_cargo<'a, T: 'a>(
    own: Row,
    cargoes: impl IntoIterator<Item = (&'a String, &'a T)>,
    cells: impl Fn(Option<&T>) -> Row,
) -> Vec<Row> {
    let row = |label: &str, cargo| [own.clone(), vec![("cargo", Text(label.into()))], cells(cargo)].concat();
    let rows: Vec<_> = cargoes.into_iter().map(|(label, cargo)| row(label, Some(cargo))).collect();
    if rows.is_empty() { vec![row("", None)] } else { rows }
}

fn produced(made: Option<&listing::Produced>) -> Row {
    vec![
        ("last_month", or_blank(made, |made| Count(made.last_month))),
        ("transported", or_blank(made, |made| Percent(made.transported_percent))),
    ]
}

fn rows(list: List, all: &Listing) -> Vec<Row> {
    let place = |name: &str, xy: openttd::save::Spot| {
        vec![("name", Text(name.into())), ("tile", Text(xy.to_string()))]
    };
    let owner =
        |owner: usize| ("company", or_blank((owner < MOST_COMPANIES).then_some(owner as i64 + 1), Count));
    let company = |it: &listing::Company| {
        let last_quarter = ("last_quarter", or_blank(it.profit_last_quarter, Money));
        let books = [
            ("money", Money(it.money)),
            ("loan", Money(it.loan)),
            last_quarter,
            ("performance", or_blank(it.performance, Count)),
        ];
        [&[("name", Text(it.name.clone())), owner(it.id)][..], &books].concat()
    };
    let station = |it: &listing::Station| {
        let covers = [
            owner(it.owner),
            ("houses", Count(it.houses as i64)),
            ("industries", Count(it.industries.len() as i64)),
        ];
        by_cargo([&place(&it.name, it.xy)[..], &covers].concat(), &it.goods, |goods| {
            vec![
                ("rating", or_blank(goods, |it| Percent(it.rating_percent))),
                ("waiting", or_blank(goods, |it| Count(it.waiting))),
            ]
        })
    };
    let industry = |it: &listing::Industry| {
        let own = [("accepts", Text(it.accepts.join(" "))), ("stations", Count(it.stations_around as i64))];
        by_cargo([&place(&it.name, it.xy)[..], &own].concat(), &it.produced, produced)
    };
    let town = |it: &listing::Town| {
        let growth = ("grows_every_days", or_blank(it.growth_days.filter(|_| it.growing), Count));
        let own = [("population", Count(it.population)), ("houses", Count(it.houses)), growth];
        by_cargo([&place(&it.name, it.xy)[..], &own].concat(), &it.produced, produced)
    };
    let vehicle = |it: &listing::Vehicle| {
        let loads: Vec<_> =
            it.cargo.iter().map(|(label, hold)| format!("{label} {}/{}", hold.load, hold.capacity)).collect();
        vec![
            ("name", Text(it.name.clone())),
            ("engine", Text(it.engine_name.map_or_else(|| format!("model {}", it.engine), String::from))),
            ("load", Text(loads.join(", "))),
            owner(it.owner),
            ("age", Count(it.age_days / 366)),
            ("speed", Speed(it.shown_speed, it.speed_unit)),
            ("this_year", Money(it.profit_this_year)),
            ("last_year", Money(it.profit_last_year)),
        ]
    };
    match list {
        List::Companies => all.companies.iter().map(company).collect(),
        List::Stations => all.stations.iter().flat_map(station).collect(),
        List::Industries => all.industries.iter().flat_map(industry).collect(),
        List::Towns => all.towns.iter().flat_map(town).collect(),
        List::Vehicles => {
            let mut vehicles: Vec<_> = all.vehicles.iter().collect();
            vehicles.sort_by_key(|it| (it.owner, it.r#type, it.unit_number));
            vehicles.into_iter().map(vehicle).collect()
        }
    }
}

fn table(title: &str, rows: &[Row], currency: Currency) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let is_text = |column: usize| rows.iter().all(|row| matches!(row[column].1, Text(_)));
    let mut table = Table::new(
        &(0..first.len()).map(|column| if is_text(column) { 'l' } else { 'r' }).collect::<String>(),
    );
    table.heading([title].into_iter().chain(first.iter().skip(1).map(|&(key, _)| key)).map(output::title));
    for row in rows {
        table.row(row.iter().map(|(_, cell)| match *cell {
            Text(ref text) => text.clone(),
            Count(count) => grouped(count as f64, 0),
            Percent(percent) => format!("{percent}%"),
            Money(pounds) => currency.show(pounds as f64),
            Speed(speed, unit) => format!("{} {unit}", trimmed(speed, 1)),
        }));
    }
    format!("\n{}", table.draw())
}

/// All the lists as one sheet, in the save's own currency and units, which it names.
fn sheet(lists: &[(&str, Vec<Row>)], currency: Currency) -> Vec<Vec<String>> {
    let cells = |(key, cell): &(&'static str, Cell)| match *cell {
        Text(ref text) => vec![(*key, text.clone())],
        Count(number) | Percent(number) => vec![(*key, number.to_string())],
        Money(pounds) => vec![
            (*key, (i128::from(pounds) * i128::from(currency.rate)).to_string()),
            ("currency", currency.code.into()),
        ],
        Speed(speed, unit) => vec![(*key, speed.to_string()), ("speed_unit", unit.into())],
    };
    let record = |list: &str, row: &Row| {
        [("list", list.to_owned())].into_iter().chain(row.iter().flat_map(cells)).collect()
    };
    let records: Vec<Vec<_>> =
        lists.iter().flat_map(|(list, rows)| rows.iter().map(|row| record(list, row))).collect();
    let mut keys = vec!["list"];
    for &(key, _) in records.iter().flatten() {
        keys.extend(Some(key).filter(|key| !keys.contains(key)));
    }
    let find = |record: &[(&str, String)], key| {
        record.iter().find(|cell| cell.0 == key).map_or(String::new(), |cell| cell.1.clone())
    };
    let rows = records.iter().map(|record| keys.iter().map(|&key| find(record, key)).collect());
    [keys.iter().map(|&key| key.into()).collect()].into_iter().chain(rows).collect()
}

impl Args {
    pub(super) fn run(self) -> Result {
        let answer = job::ask(SaveRequest {}, Some(source::file(&self.file)?), "")?;
        let all = &answer.figures;
        let currency = Currency::named(all.currency)?;
        let is_wanted = |list| self.list.is_empty() || self.list.contains(&list);
        let lists =
            || LISTS.iter().filter(|(list, _)| is_wanted(*list)).map(|&(list, name)| (name, rows(list, all)));
        match self.output.format {
            Format::Json => {
                let mut json = output::fields(&answer);
                json.retain(|key, _| LISTS.iter().all(|&(list, name)| name != key || is_wanted(list)));
                output::print_json(&json)
            }
            Format::Csv => output::print_csv(sheet(&lists().collect::<Vec<_>>(), currency)),
            Format::Table => {
                let [width, height] = all.map;
                let mut text = format!(
                    "{BOLD}This {} map of {width} x {height} tiles was saved on {}.{BOLD:#}\n",
                    all.climate, all.date
                );
                text.extend(all.notes.iter().map(|note| format!("{}\n", printable(note))));
                text.extend(lists().map(|(title, rows)| table(title, &rows, currency)));
                output::print(&text)
            }
        }
    }
}
