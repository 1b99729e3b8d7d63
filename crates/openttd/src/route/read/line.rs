//! A route file's line: its tiles, hills and airports.

use diagnostic::{Result, quoted};
use input::old::Table;

use super::{at_most, named, whole};
use crate::{
    economy::construction::{AIRPORTS, Airport},
    vehicles::{
        Engine, Mode,
        line::{self, LONGEST, Tile},
    },
};

/// The line's tiles, and the first stop's place among them.
pub(super) fn tiles(line: Table, mode: Mode, platform: usize) -> Result<(Vec<Tile>, usize)> {
    let is_on_land = matches!(mode, Mode::Train | Mode::Road);
    let misplaced = [
        ("path", is_on_land),
        ("hills", is_on_land),
        ("tracks", mode == Mode::Train),
        ("distance_y", mode == Mode::Aircraft),
        ("airport", mode == Mode::Aircraft),
    ];
    if let Some(value) =
        misplaced.into_iter().filter(|&(_, applies)| !applies).find_map(|(key, _)| line.get(key))
    {
        return Err(value
            .error(format!("{} is not for this kind of vehicle", quoted(value.key())))
            .hint("leave it out"));
    }
    let (stated, path) = match line.either("distance", "path")? {
        (_, Some(path)) => (path, named(path, line::read_path)?),
        _ => {
            let distance = line.require("distance", "60")?;
            let across = distance.whole(platform as u64..=LONGEST as u64)? as usize + 1 - platform;
            (distance, [vec![0; across], vec![2; whole(line, "distance_y", 0, 0..=4095)?]].concat())
        }
    };
    let start = mode.lead_in();
    let last = path.last().copied().unwrap_or(0);
    let moves = [vec![0; start + platform - 1], path, vec![last; platform - 1]].concat();
    let mut tiles = line::lay(&moves).map_err(|error| error.at(stated.span()))?;
    for hill in at_most(line.get("hills"), 2000)? {
        let table = hill.table()?.allow(&["after", "climb", "level"])?;
        let figure =
            |key, least| table.require(key, "4")?.whole(least..=LONGEST as u64).map(|number| number as i64);
        let level = whole(table, "level", 0, 0..=LONGEST as u64)? as i64;
        line::raise(&mut tiles, start as i64 + figure("after", 0)?, figure("climb", 1)?, level)
            .map_err(|error| error.at(hill.span()))?;
    }
    Ok((tiles, start))
}

/// The kind of airport, and how many of these aircraft it has room for.
pub(super) fn airport(line: Table, engine: &Engine, year: i64) -> Result<(Airport, usize)> {
    let stands = |airport: Airport| {
        airport.stands[0] + usize::from(engine.subtype == "helicopter") * airport.stands[1]
    };
    let airport = match line.get("airport") {
        None => {
            let usual = AIRPORTS[usize::from(year >= AIRPORTS[1].year)];
            return Ok((usual, stands(usual)));
        }
        Some(value) if value.is_text() => {
            value.choice("airport", &AIRPORTS.map(|airport| (airport.name, airport)))?
        }
        Some(value) => AIRPORTS[value.whole(0..=8)? as usize],
    };
    let refuse = |why: String| {
        Err(line.error(format!("the {} airport {why}", airport.name)).hint("choose another `airport`"))
    };
    match stands(airport) {
        0 => refuse("takes only helicopters".into()),
        _ if year < airport.year => refuse(format!("cannot be built until {}", airport.year)),
        stands => Ok((airport, stands)),
    }
}
