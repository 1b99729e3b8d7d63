//! Where a new station could stand on a save's map, and whether two such places can be joined.

use std::collections::{BTreeSet, VecDeque};

use crate::{
    economy::{construction::Airport, houses::House},
    save::{Ground, Industry, Map, Save, Spot, Structure},
    vehicles::Mode,
};

/// How far from a town's centre a site is looked for.
const OUTSKIRTS: i64 = 16;

/// The widest water that a line is taken to bridge.
const BRIDGE: usize = 16;

/// A place for a station.
#[derive(Clone, Debug)]
pub(super) struct Plot {
    pub(super) spot: Spot,
    /// The types of the house tiles that it would cover, and of those that no station takes passengers from yet.
    pub(super) houses: Vec<usize>,
    pub(super) unserved: Vec<usize>,
}

fn area(Spot(x, y): Spot, [width, height]: [i64; 2], margin: i64) -> impl Iterator<Item = Spot> {
    (y - margin..y + height + margin)
        .flat_map(move |y| (x - margin..x + width + margin).map(move |x| Spot(x, y)))
}

fn neighbours(Spot(x, y): Spot) -> [Spot; 4] {
    [Spot(x + 1, y), Spot(x - 1, y), Spot(x, y + 1), Spot(x, y - 1)]
}

fn is_shore(map: &Map, spot: Spot) -> bool {
    map.ground(spot) == Ground::Water && neighbours(spot).iter().any(|&next| map.ground(next) == Ground::Open)
}

/// Beside an industry. An oil rig has only ships, and a ship needs water within a dock's reach.
pub(super) fn at_industry(save: &Save, industry: &Industry, mode: Mode) -> Option<Plot> {
    let is_at_sea = industry.own_station.is_some();
    let spot = match mode {
        Mode::Ship => area(industry.spot, industry.size, if is_at_sea { 1 } else { save.reach(5, 0) })
            .filter(|&spot| is_shore(&save.map, spot) || is_at_sea && save.map.ground(spot) == Ground::Water)
            .min_by_key(|spot| spot.distance(industry.spot))?,
        _ if is_at_sea => return None,
        _ => industry.spot,
    };
    Some(Plot { spot, houses: Vec::new(), unserved: Vec::new() })
}

/// The free place by a town that covers the most of its people who have no station yet. `served` has the houses that do.
pub(super) fn at_town(
    save: &Save,
    id: usize,
    (mode, airport): (Mode, Option<Airport>),
    served: &BTreeSet<usize>,
) -> Option<Plot> {
    let (map, Spot(x, y)) = (&save.map, save.towns[&id].spot);
    let (shapes, reach): (&[[i64; 2]], _) = match (mode, airport) {
        (_, Some(airport)) if airport.name == "small" => (&[[4, 3]], save.reach(1, 0)),
        (_, Some(_)) => (&[[6, 6]], save.reach(1, 1)),
        (Mode::Train, _) => (&[[5, 2], [2, 5]], save.reach(0, 0)),
        (Mode::Road, _) => (&[[1, 1]], save.reach(3, 0)),
        _ => (&[[1, 1]], save.reach(5, 0)),
    };
    let is_free = |spot| match mode {
        Mode::Road => map.ground(spot) == Ground::Road,
        Mode::Ship => is_shore(map, spot),
        _ => map.ground(spot) == Ground::Open,
    };
    let covered = |Spot(x, y), [width, height]: [i64; 2]| {
        let rows = (y - reach..y + height + reach)
            .flat_map(move |y| map.buildings_in_row(y, [x - reach, x + width - 1 + reach]));
        rows.filter_map(|index| match map.building(index).structure {
            Structure::House { kind, is_finished: true, town } if town == id => {
                House::of_type(kind).map(|house| (index, kind, house))
            }
            _ => None,
        })
    };
    let people = |&(spot, shape): &(Spot, [i64; 2])| {
        let weight = |(index, _, house): (usize, _, House)| {
            u32::from(house.population) * if served.contains(&index) { 1 } else { 100 }
        };
        covered(spot, shape).map(weight).sum::<u32>()
    };
    let places =
        area(Spot(x, y), [1, 1], OUTSKIRTS).flat_map(|spot| shapes.iter().map(move |&shape| (spot, shape)));
    let (spot, shape) =
        places.filter(|&(spot, shape)| area(spot, shape, 0).all(is_free)).max_by_key(people)?;
    let unserved = covered(spot, shape).filter(|(index, ..)| !served.contains(index));
    Some(Plot {
        spot,
        houses: covered(spot, shape).map(|(_, kind, _)| kind).collect(),
        unserved: unserved.map(|(_, kind, _)| kind).collect(),
    })
}

/// Whether the straight way between two places crosses no more water at once than a bridge would.
pub(crate) fn is_overland(map: &Map, from: Spot, to: Spot) -> bool {
    let steps = from.distance(to).max(1);
    let along = |step| Spot(from.0 + (to.0 - from.0) * step / steps, from.1 + (to.1 - from.1) * step / steps);
    let wet: Vec<bool> = (0..steps).map(|step| map.ground(along(step)) == Ground::Water).collect();
    wet.split(|&is_wet| !is_wet).all(|stretch| stretch.len() <= BRIDGE)
}

/// Whether water leads from one to the other with a detour of at most a tenth.
pub(super) fn is_navigable(map: &Map, from: Spot, to: Spot) -> bool {
    let longest = from.distance(to) * 11 / 10 + 4;
    let (mut seen, mut queue) = (BTreeSet::from([from]), VecDeque::from([(from, 0)]));
    while let Some((spot, sailed)) = queue.pop_front() {
        let is_on_the_way =
            |next: &Spot| map.ground(*next) == Ground::Water && sailed + 1 + next.distance(to) <= longest;
        queue.extend(
            neighbours(spot)
                .into_iter()
                .filter(is_on_the_way)
                .filter(|&next| seen.insert(next))
                .map(|next| (next, sailed + 1)),
        );
    }
    seen.contains(&to)
}
