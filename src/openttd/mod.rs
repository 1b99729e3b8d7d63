//! `openttd`: the calculators, routes and saves.

mod advise;
mod asked;
mod batch;
mod save;

use ask::openttd::{company, income, industry, plan, route, share, speed, station, town, vehicles};
use asked::{Asked, Batch, NoFiles, PlanFiles, Plot, PlotOrBatch, RouteFiles};

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// What a delivery pays, and which distance and cargo pay best
    #[command(after_help = "Example:\n  theorycraft openttd income --cargo coal --distance 80 --speed 112")]
    Income(Asked<income::Args, PlotOrBatch>),
    /// The rating that a service settles at, term by term
    #[command(
        after_help = "Example:\n  theorycraft openttd station --speed 160 --interval 30 --production 120"
    )]
    Station(Asked<station::Args, PlotOrBatch>),
    /// How a producer's output is divided among stations and rivals
    #[command(after_help = "Example:\n  theorycraft openttd share --amount 120 --ratings 67 --rivals 80")]
    Share(Asked<share::Args, Batch>),
    /// What a local authority thinks of you, and how fast its town grows
    #[command(after_help = "Example:\n  theorycraft openttd town --deeds clear-trees:25 --active 2")]
    Town(Asked<town::Args, NoFiles>),
    /// The performance rating part by part, and the nearest points
    #[command(after_help = "Example:\n  theorycraft openttd company --vehicles 30 --delivered 12,000")]
    Company(Asked<company::Args, Batch>),
    /// An industry's production over the years
    #[command(
        after_help = "Example:\n  theorycraft openttd industry \"coal mine\" --service good --years 50"
    )]
    Industry(Asked<industry::Args, Plot>),
    /// Units, tiles a day, acceleration, curves and slopes
    #[command(
        after_help = "Example:\n  theorycraft openttd speed --vehicle \"Ginzu A4\" --wagons 9 --cargo coal"
    )]
    Speed(Asked<speed::Args, Plot>),
    /// The base set's vehicles
    #[command(after_help = "Example:\n  theorycraft openttd vehicles --year 1960 --cargo coal")]
    Vehicles(Asked<vehicles::Args, NoFiles>),
    /// A route file, simulated over years: round trip, rating, profit and payback
    #[command(after_help = "Example:\n  theorycraft examples coal-line | theorycraft openttd route -")]
    Route(Asked<route::Args, RouteFiles>),
    /// Which engine, how many wagons and how many vehicles; or what to build next in a save
    #[command(after_help = "Examples:\n  \
        theorycraft openttd plan --cargo coal --distance 80 --production 150 --year 1960\n  \
        theorycraft examples neglected-company --save game.sav\n  theorycraft openttd plan game.sav")]
    Plan(Asked<plan::Args, PlanFiles>),
    /// A saved game's companies, stations, industries, towns and vehicles
    #[command(
        after_help = "Example:\n  theorycraft examples neglected-company --save game.sav\n  theorycraft openttd save game.sav"
    )]
    Save(save::Args),
    /// What to fix in a saved game, the most valuable first
    #[command(
        after_help = "Example:\n  theorycraft examples neglected-company --save game.sav\n  theorycraft openttd advise game.sav"
    )]
    Advise(advise::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Income(asked) => asked.run(),
            Self::Station(asked) => asked.run(),
            Self::Share(asked) => asked.run(),
            Self::Town(asked) => asked.run(),
            Self::Company(asked) => asked.run(),
            Self::Industry(asked) => asked.run(),
            Self::Speed(asked) => asked.run(),
            Self::Vehicles(asked) => asked.run(),
            Self::Route(asked) => asked.run(),
            Self::Plan(asked) => asked.run(),
            Self::Save(args) => args.run(),
            Self::Advise(args) => args.run(),
        }
    }
}
