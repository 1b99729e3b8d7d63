//! A save as `openttd save` lists it. Money is in pounds and speeds are in km-ish/h.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Output, Save, Slot, Spot};
use crate::{Climate, Rules, economy::station, vehicles::Mode};

/// A saved game's contents. Money is in pounds, speeds are in km-ish/h, and a cargo goes by its label, such as `COAL`.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedGame")]
pub struct Listing {
    /// The version of the save's format.
    pub version: u16,
    /// The release that wrote it.
    pub rules: Rules,
    /// Its climate.
    pub climate: Climate,
    /// Its date, as year-month-day.
    pub date: String,
    /// The map's size in tiles, along x and y.
    pub map: [i64; 2],
    /// The code of the player's currency.
    pub currency: &'static str,
    /// Its units to the pound.
    pub currency_rate: i64,
    /// What the save leaves unknown.
    pub notes: Vec<String>,
    /// Its companies.
    pub companies: Vec<Company>,
    /// Its stations.
    pub stations: Vec<Station>,
    /// Its industries.
    pub industries: Vec<Industry>,
    /// Its towns.
    pub towns: Vec<Town>,
    /// Its vehicles.
    pub vehicles: Vec<Vehicle>,
}

/// A company.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedCompany")]
pub struct Company {
    /// Its id, which is one less than the number that the game shows.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// Its bank balance.
    pub money: i64,
    /// Its loan.
    pub loan: i64,
    /// Its operating profit in the last finished quarter.
    pub profit_last_quarter: Option<i64>,
    /// Its performance rating then, out of 1,000.
    pub performance: Option<i64>,
}

/// A station.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedStation")]
pub struct Station {
    /// Its id.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The tile of its sign.
    pub xy: Spot,
    /// Its company's id, or 16 for nobody.
    pub owner: usize,
    /// Its town's id.
    pub town: usize,
    /// The cargoes that it accepts.
    pub accepts: Vec<String>,
    /// Each cargo that has a rating there.
    pub goods: BTreeMap<String, Goods>,
    /// How many house tiles it covers.
    pub houses: usize,
    /// The ids of the industries that it covers.
    pub industries: Vec<usize>,
}

/// One cargo at a station.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "StationCargo")]
pub struct Goods {
    /// The rating.
    pub rating_percent: i64,
    /// What the rating is moving towards.
    pub target_percent: Option<i64>,
    /// The units that wait.
    pub waiting: i64,
    /// Under cargo distribution, what waits for each station.
    pub waiting_by_next_stop: BTreeMap<usize, i64>,
}

/// An industry.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedIndustry")]
pub struct Industry {
    /// Its id.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The game's number for its type.
    pub r#type: u8,
    /// The tile of its north corner.
    pub xy: Spot,
    /// The cargoes that it accepts.
    pub accepts: Vec<String>,
    /// Each cargo that it makes.
    pub produced: BTreeMap<String, Produced>,
    /// How many stations cover it.
    pub stations_around: usize,
}

/// Last month's production of one cargo.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "CargoProduced")]
pub struct Produced {
    /// The units produced.
    pub last_month: i64,
    /// The units that reached a station.
    pub transported: i64,
    /// Their share, as the game shows it.
    pub transported_percent: i64,
}

/// A town.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedTown")]
pub struct Town {
    /// Its id.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The tile of its centre.
    pub xy: Spot,
    /// Whether it is a city.
    pub city: bool,
    /// Its people.
    pub population: i64,
    /// Its houses.
    pub houses: i64,
    /// Whether it is growing.
    pub growing: bool,
    /// The days between its tries at growing.
    pub growth_days: Option<i64>,
    /// Its rating of each company, by id.
    pub ratings: BTreeMap<usize, i64>,
    /// Its passengers and mail.
    pub produced: BTreeMap<String, Produced>,
}

/// A train, road vehicle, ship or aircraft.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SavedVehicle")]
pub struct Vehicle {
    /// Its id.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The game's number for its kind.
    pub r#type: u8,
    /// Its kind.
    pub mode: Mode,
    /// The id of its model.
    pub engine: usize,
    /// The model's name, unless a NewGRF has changed it.
    pub engine_name: Option<&'static str>,
    /// Its company's id.
    pub owner: usize,
    /// The number in its name.
    pub unit_number: i64,
    /// Its tile.
    pub xy: Spot,
    /// Its age.
    pub age_days: i64,
    /// The age at which it is old.
    pub max_age_days: i64,
    /// Its reliability.
    pub reliability_percent: i64,
    /// Its speed now.
    pub speed: i64,
    /// The same as the player's game shows it.
    pub shown_speed: f64,
    /// The unit of that.
    pub speed_unit: &'static str,
    /// Its profit so far this year.
    pub profit_this_year: i64,
    /// Its profit last year.
    pub profit_last_year: i64,
    /// What it costs to run for a year, unless a NewGRF has changed it.
    pub running_cost: Option<i64>,
    /// What it would sell for.
    pub value: i64,
    /// Its room and load for each cargo.
    pub cargo: BTreeMap<String, Hold>,
    /// The ids of the stations in its orders.
    pub stops: Vec<usize>,
}

/// A vehicle's room for one cargo.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "VehicleLoad")]
pub struct Hold {
    /// The units that it can hold.
    pub capacity: i64,
    /// The units on board.
    pub load: i64,
}

impl Save {
    /// The date that the player sees.
    pub fn date(&self) -> String {
        let (month, day) = self.calendar;
        format!("{:04}-{:02}-{day:02}", month.year, month.month)
    }

    fn label(&self, slot: Slot) -> String {
        self.cargo(slot).map_or_else(|| format!("#{slot}"), |cargo| cargo.label.into())
    }

    fn produced(&self, outputs: &[Output]) -> BTreeMap<String, Produced> {
        let figures = |made: &Output| Produced {
            last_month: made.produced,
            transported: made.transported,
            transported_percent: made.percent(),
        };
        outputs.iter().map(|made| (self.label(made.slot), figures(made))).collect()
    }

    pub fn listing(&self) -> Listing {
        let company = |(&id, company): (_, &super::Company)| Company {
            id,
            name: company.name.clone(),
            money: company.money,
            loan: company.loan,
            profit_last_quarter: company.quarters.first().map(|quarter| quarter.profit),
            performance: company.quarters.first().map(|quarter| quarter.performance),
        };
        let goods = |pile: &super::Pile| Goods {
            rating_percent: station::percent(pile.goods.rating),
            target_percent: (!self.doubts.cargoes).then(|| station::percent(pile.goods.target())),
            waiting: pile.total(),
            waiting_by_next_stop: pile
                .by_next_stop
                .iter()
                .filter_map(|&(next, units)| Some((next?, units)))
                .collect(),
        };
        let station = |(&id, station): (_, &super::Station)| Station {
            id,
            name: station.name.clone(),
            xy: station.spot,
            owner: station.owner,
            town: station.town,
            accepts: (0..64).filter(|&slot| station.accepts(slot)).map(|slot| self.label(slot)).collect(),
            goods: station.piles.iter().map(|(&slot, pile)| (self.label(slot), goods(pile))).collect(),
            houses: station.houses.len(),
            industries: station.industries.clone(),
        };
        let industry = |(&id, industry): (_, &super::Industry)| Industry {
            id,
            name: industry.name.clone(),
            r#type: industry.type_id,
            xy: industry.spot,
            accepts: industry.accepts.iter().map(|&slot| self.label(slot)).collect(),
            produced: self.produced(&industry.outputs),
            stations_around: industry.stations.len(),
        };
        let town = |(&id, town): (_, &super::Town)| Town {
            id,
            name: town.name.clone(),
            xy: town.spot,
            city: town.is_city,
            population: town.population,
            houses: town.houses,
            growing: town.is_growing,
            growth_days: town.growth_days,
            ratings: town.ratings.clone(),
            produced: self.produced(&town.outputs),
        };
        let hold = |(slot, [capacity, load]): (Slot, [i64; 2])| (self.label(slot), Hold { capacity, load });
        let vehicle = |(&id, vehicle): (_, &super::Vehicle)| {
            let speed = if vehicle.is_stopped { 0 } else { vehicle.speed };
            let (shown_speed, speed_unit) = self.locale.speed_in_unit(speed, vehicle.mode);
            Vehicle {
                id,
                name: vehicle.name.clone(),
                r#type: vehicle.mode as u8,
                mode: vehicle.mode,
                engine: vehicle.units[0].engine,
                engine_name: self.engine(vehicle.units[0].engine).map(|engine| engine.name),
                owner: vehicle.owner,
                unit_number: vehicle.number,
                xy: vehicle.spot,
                age_days: vehicle.age,
                max_age_days: vehicle.max_age,
                reliability_percent: (vehicle.reliability * 101) >> 16,
                speed,
                shown_speed,
                speed_unit,
                profit_this_year: vehicle.profit_this_year(),
                profit_last_year: vehicle.profit_last_year(),
                running_cost: vehicle.running_cost(self),
                value: vehicle.value(),
                cargo: vehicle.cargo().into_iter().map(hold).collect(),
                stops: vehicle.ordered_stations().collect(),
            }
        };
        Listing {
            version: self.version,
            rules: self.rules,
            climate: self.climate,
            date: self.date(),
            map: self.map.size,
            currency: self.locale.currency().code,
            currency_rate: self.locale.currency().rate,
            notes: self.notes(),
            companies: self.companies.iter().map(company).collect(),
            stations: self.stations.iter().map(station).collect(),
            industries: self.industries.iter().map(industry).collect(),
            towns: self.towns.iter().map(town).collect(),
            vehicles: self.vehicles.iter().map(vehicle).collect(),
        }
    }
}
