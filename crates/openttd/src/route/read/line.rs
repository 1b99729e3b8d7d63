//! A route file's line: its tiles, hills and airports.

use diagnostic::{Code, Result, quoted};
use input::{Content, Given, Value, Whole, readable};
use serde::Deserialize;

use super::{Name, at_most, find};
use crate::{
    economy::construction::{AIRPORTS, Airport},
    vehicles::{
        Engine, Mode,
        line::{self, LONGEST, MOST_HILLS, Tile},
    },
};

/// As many as there can be ships at a dock, where they pass through each other.
const MOST_PLATFORMS: u64 = 1000;

pub(super) type Platforms = Whole<1, MOST_PLATFORMS>;

#[derive(Deserialize)]
pub(super) struct LineKeys {
    distance: Option<Value>,
    distance_y: Option<Whole<0, 4095>>,
    path: Option<Name>,
    pub(super) platform: Option<Whole<1, 64>>,
    platforms: Option<Platforms>,
    pub(super) tracks: Option<Whole<1, 2>>,
    #[serde(default)]
    hills: Vec<Given<HillKeys>>,
    airport: Option<Given<Airport>>,
}

#[derive(Deserialize)]
struct HillKeys {
    after: Whole<0, { LONGEST as u64 }>,
    climb: Whole<1, { LONGEST as u64 }>,
    #[serde(default)]
    level: Whole<0, { LONGEST as u64 }>,
}

readable!(Airport as String, |value| match value.content {
    Content::Text { .. } => value.choice("airport", &AIRPORTS.map(|airport| (airport.name, airport))),
    _ => Ok(AIRPORTS[value.whole(0..=AIRPORTS.len() as u64 - 1)? as usize]),
});

impl LineKeys {
    /// How many vehicles can load at once, where an airport has so many stands.
    pub(super) fn platforms(&self, mode: Mode, stands: usize) -> usize {
        let usual = match mode {
            Mode::Train => 1,
            Mode::Road => 2,
            Mode::Ship => MOST_PLATFORMS as usize,
            Mode::Aircraft => stands,
        };
        self.platforms.map_or(usual, |platforms| platforms.0 as usize)
    }
}

/// The line's tiles from its depot on, for stations so many tiles long.
pub(super) fn tiles(keys: &Given<LineKeys>, mode: Mode, platform: usize) -> Result<Vec<Tile>> {
    let is_on_land = matches!(mode, Mode::Train | Mode::Road);
    let applies = [
        ("path", is_on_land),
        ("hills", is_on_land),
        ("tracks", mode == Mode::Train),
        ("distance_y", mode == Mode::Aircraft),
        ("airport", mode == Mode::Aircraft),
    ];
    let mut misplaced = applies.into_iter().filter(|&(_, applies)| !applies);
    if let Some(value) = misplaced.find_map(|(key, _)| keys.source.get(key)) {
        let error = value.error(format!("{} is not for this kind of vehicle", quoted(&value.key)));
        return Err(error.code(Code::Conflict).hint("leave it out"));
    }
    input::either(&keys.source, "distance", "path")?;
    at_most(&keys.source, "hills", MOST_HILLS)?;

    let (stated, path) = match (&keys.path, &keys.distance) {
        (Some(path), _) => (&path.source, find(path, line::read_path)?),
        (_, Some(distance)) => {
            let along_x = distance.whole(platform as u64..=LONGEST as u64)? as usize + 1 - platform;
            let along_y = keys.distance_y.unwrap_or_default().0 as usize;
            (distance, [vec![0; along_x], vec![2; along_y]].concat())
        }
        _ => return Err(keys.source.missing("distance").hint("add `distance = 60`, or a `path`")),
    };
    let start = mode.lead_in();
    let last = path.last().copied().unwrap_or(0);
    let moves = [vec![0; start + platform - 1], path, vec![last; platform - 1]].concat();
    let mut tiles = line::lay(&moves).map_err(|error| stated.place(error))?;
    for hill in &keys.hills {
        line::raise(&mut tiles, start as i64 + hill.after.0 as i64, hill.climb.0 as i64, hill.level.0 as i64)
            .map_err(|error| hill.source.place(error))?;
    }
    Ok(tiles)
}

/// The kind of airport, and how many of these aircraft it has room for.
pub(super) fn airport(keys: &LineKeys, engine: &Engine, year: i64) -> Result<(Airport, usize)> {
    let stands = |airport: Airport| {
        airport.stands[0] + usize::from(engine.subtype == "helicopter") * airport.stands[1]
    };
    let Some(airport) = &keys.airport else {
        let [small, city, ..] = AIRPORTS;
        let usual = if year >= city.year { city } else { small };
        return Ok((usual, stands(usual)));
    };
    let refuse = |why: String| {
        let error = airport.error(format!("the {} airport {why}", airport.name));
        Err(error.code(Code::Conflict).hint("choose another `airport`"))
    };
    match stands(airport.value) {
        0 => refuse("takes only helicopters".into()),
        _ if year < airport.year => refuse(format!("cannot be built until {}", airport.year)),
        stands => Ok((airport.value, stands)),
    }
}
