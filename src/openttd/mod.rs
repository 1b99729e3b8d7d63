//! `openttd`: the calculators, routes and saves.

mod advise;
mod batch;
mod calculator;
mod flags;
mod records;
mod save;

use ask::openttd::{
    CompanyRequest, IncomeRequest, IndustryRequest, ShareRequest, SpeedRequest, StationRequest, TownRequest,
    VehiclesRequest,
};
use calculator::{Batch, Calculator, NoFiles, PlanArgs, Plot, PlotOrBatch, RouteArgs};

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Work out what a delivery pays, and which distance and cargo pay best
    #[command(after_help = "Example:\n  theorycraft openttd income --cargo coal --distance 80 --speed 112")]
    Income(Calculator<IncomeRequest, PlotOrBatch>),
    /// Work out the rating that a station settles at, and what would raise it
    #[command(
        after_help = "Example:\n  theorycraft openttd station --speed 160 --interval 30 --production 120"
    )]
    Station(Calculator<StationRequest, PlotOrBatch>),
    /// Work out how an industry's output is divided between your stations and your rivals'
    #[command(after_help = "Example:\n  theorycraft openttd share --amount 120 --ratings 67 --rivals 80")]
    Share(Calculator<ShareRequest, Batch>),
    /// Work out what a local authority thinks of you, and how fast its town grows
    #[command(after_help = "Example:\n  theorycraft openttd town --deeds clear-trees:25 --active 2")]
    Town(Calculator<TownRequest, NoFiles>),
    /// Work out your company's performance rating, and which points are easiest to gain
    #[command(after_help = "Example:\n  theorycraft openttd company --vehicles 30 --delivered 12,000")]
    Company(Calculator<CompanyRequest, Batch>),
    /// Forecast an industry's production over the years
    #[command(
        after_help = "Example:\n  theorycraft openttd industry \"coal mine\" --service good --years 50"
    )]
    Industry(Calculator<IndustryRequest, Plot>),
    /// Convert a speed, or see how a vehicle accelerates and takes curves and slopes
    #[command(
        after_help = "Example:\n  theorycraft openttd speed --vehicle \"Ginzu A4\" --wagons 9 --cargo coal"
    )]
    Speed(Calculator<SpeedRequest, Plot>),
    /// List the game's vehicles, with their speeds and prices
    #[command(after_help = "Example:\n  theorycraft openttd vehicles --year 1960 --cargo coal")]
    Vehicles(Calculator<VehiclesRequest, NoFiles>),
    /// Simulate a route file over years, to find its round trip, ratings and profit
    #[command(after_help = "Example:\n  theorycraft examples coal-line | theorycraft openttd route -")]
    Route(RouteArgs),
    /// Find the best vehicles for a route, or what to build next in a saved game
    #[command(after_help = "Examples:\n  \
        theorycraft openttd plan --cargo coal --distance 80 --production 150 --year 1960\n  \
        theorycraft examples neglected-company --save example.sav\n  theorycraft openttd plan example.sav")]
    Plan(PlanArgs),
    /// List a saved game's companies, stations, industries, towns and vehicles
    #[command(
        after_help = "Example:\n  theorycraft examples neglected-company --save example.sav\n  theorycraft openttd save example.sav"
    )]
    Save(save::Args),
    /// Find what is broken in a saved game, and the steps that pay
    #[command(
        after_help = "Example:\n  theorycraft examples neglected-company --save example.sav\n  theorycraft openttd advise example.sav"
    )]
    Advise(advise::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Income(args) => args.run(),
            Self::Station(args) => args.run(),
            Self::Share(args) => args.run(),
            Self::Town(args) => args.run(),
            Self::Company(args) => args.run(),
            Self::Industry(args) => args.run(),
            Self::Speed(args) => args.run(),
            Self::Vehicles(args) => args.run(),
            Self::Route(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Save(args) => args.run(),
            Self::Advise(args) => args.run(),
        }
    }
}
