//! A save as `openttd save` lists it. Money is in pounds and speeds are in km-ish/h.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Output, Save, Slot, Spot};
use crate::{Climate, Rules, economy::station, vehicles::Mode};

#[derive(Debug, Serialize)]
pub struct Listing {
    pub version: u16,
    pub rules: Rules,
    pub climate: Climate,
    pub date: String,
    pub map: [i64; 2],
    pub currency: &'static str,
    pub currency_rate: i64,
    pub notes: Vec<String>,
    pub companies: Vec<Company>,
    pub stations: Vec<Station>,
    pub industries: Vec<Industry>,
    pub towns: Vec<Town>,
    pub vehicles: Vec<Vehicle>,
}

#[derive(Debug, Serialize)]
pub struct Company {
    pub id: usize,
    pub name: String,
    pub money: i64,
    pub loan: i64,
    pub profit_last_quarter: Option<i64>,
    pub performance: Option<i64>,
}

#[derive(Debug, Serialize)]
pub struct Station {
    pub id: usize,
    pub name: String,
    pub xy: Spot,
    pub owner: usize,
    pub town: usize,
    pub accepts: Vec<String>,
    pub goods: BTreeMap<String, Goods>,
    pub houses: usize,
    pub industries: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct Goods {
    pub rating_percent: i64,
    /// What the rating is moving towards.
    pub target_percent: Option<i64>,
    pub waiting: i64,
    /// Under cargo distribution, what waits for each station.
    pub waiting_by_next_stop: BTreeMap<usize, i64>,
}

#[derive(Debug, Serialize)]
pub struct Industry {
    pub id: usize,
    pub name: String,
    pub r#type: u8,
    pub xy: Spot,
    pub accepts: Vec<String>,
    pub produced: BTreeMap<String, Produced>,
    pub stations_around: usize,
}

#[derive(Debug, Serialize)]
pub struct Produced {
    pub last_month: i64,
    pub transported: i64,
    pub transported_percent: i64,
}

#[derive(Debug, Serialize)]
pub struct Town {
    pub id: usize,
    pub name: String,
    pub xy: Spot,
    pub city: bool,
    pub population: i64,
    pub houses: i64,
    pub growing: bool,
    pub growth_days: Option<i64>,
    pub ratings: BTreeMap<usize, i64>,
    pub produced: BTreeMap<String, Produced>,
}

#[derive(Debug, Serialize)]
pub struct Vehicle {
    pub id: usize,
    pub name: String,
    pub r#type: u8,
    pub mode: Mode,
    pub engine: usize,
    pub engine_name: Option<&'static str>,
    pub owner: usize,
    pub unit_number: i64,
    pub xy: Spot,
    pub age_days: i64,
    pub max_age_days: i64,
    pub reliability_percent: i64,
    pub speed: i64,
    pub profit_this_year: i64,
    pub profit_last_year: i64,
    pub running_cost: Option<i64>,
    pub value: i64,
    pub cargo: BTreeMap<String, Hold>,
    pub stops: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct Hold {
    pub capacity: i64,
    pub load: i64,
}

impl Save {
    /// The date as the game's books have it.
    pub fn date(&self) -> String {
        let (month, day) = self.today;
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
        let vehicle = |(&id, vehicle): (_, &super::Vehicle)| Vehicle {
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
            speed: if vehicle.is_stopped { 0 } else { vehicle.speed },
            profit_this_year: vehicle.profit_this_year(),
            profit_last_year: vehicle.profit_last_year(),
            running_cost: vehicle.running_cost(self),
            value: vehicle.value(),
            cargo: vehicle.cargo().into_iter().map(hold).collect(),
            stops: vehicle.stops.iter().map(|stop| stop.station).collect(),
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
