//! The network with the findings on it, as SVG, turned as the game's own map is.

use std::collections::BTreeSet;

use chart::SVG_START;
use chart::escape;

use super::{Advice, FIRST_SCREEN};
use crate::save::{Ground, Save, Spot};

const WIDTH: f64 = 1200.0;
const MAP_HEIGHT: f64 = 720.0;
const MARGIN: f64 = 24.0;
const ROW: f64 = 24.0;

/// A larger map is drawn from every second tile, or fourth.
const MOST_CELLS: i64 = 512;

/// The cases of one finding that get a marker, and the towns that get a name.
const MARKERS: usize = 12;
const TOWNS: usize = 30;

const STYLE: &str = "text{font:13px sans-serif;fill:#222}.page{fill:#fff}.land{fill:#e6ecd9}.water{stroke:#b4d2e8}\
    .rail{stroke:#6d6d6d}.road{stroke:#c2bba8}.house{stroke:#d9a58f}.industry{stroke:#b59ad0}\
    .town{font-size:11px;text-anchor:middle;paint-order:stroke;stroke:#fff;stroke-width:3px;stroke-opacity:.7}\
    .route{stroke:#2f7ed8;stroke-opacity:.5;stroke-width:1.3;fill:none}.station{fill:#1c5aa3}\
    .mark circle{fill:#c8344d;stroke:#fff}.mark text{fill:#fff;font:bold 11px sans-serif;text-anchor:middle}\
    .title{font:bold 18px sans-serif}.worth{text-anchor:end}\
    @media(prefers-color-scheme:dark){text{fill:#ddd}.page{fill:#16191d}.land{fill:#2a3326}.water{stroke:#1d3b55}\
    .rail{stroke:#999}.road{stroke:#55524a}.house{stroke:#8a5c4a}.town{stroke:#16191d}.station{fill:#7db7f5}}";

/// The pixels that a tile moves across the page. North is at the top, and x runs down to the left.
#[derive(Clone, Copy)]
struct View {
    scale: f64,
    north: f64,
}

impl View {
    fn of(save: &Save) -> Self {
        let scale = (WIDTH - 2.0 * MARGIN) / (save.map.size[0] + save.map.size[1]) as f64;
        Self { scale, north: MARGIN + save.map.size[0] as f64 * scale }
    }

    fn at(self, Spot(x, y): Spot) -> (f64, f64) {
        (self.north + (y - x) as f64 * self.scale, 2.0 * MARGIN + (x + y + 1) as f64 * self.down())
    }

    fn down(self) -> f64 {
        self.scale * (MAP_HEIGHT - MARGIN) / (WIDTH - 2.0 * MARGIN)
    }
}

/// Each kind of ground as one path, with a stroke for each run of it along x.
fn terrain(save: &Save, view: View) -> String {
    let [width, height] = save.map.size;
    let (step, kinds) = (
        (width.max(height) / MOST_CELLS).max(1),
        [
            (Ground::Water, "water"),
            (Ground::Road, "road"),
            (Ground::House, "house"),
            (Ground::Industry, "industry"),
            (Ground::Rail, "rail"),
        ],
    );
    let mut paths = kinds.map(|_| String::new());
    for y in (0..height).step_by(step as usize) {
        let row: Vec<_> =
            (0..width).step_by(step as usize).map(|x| (x, save.map.ground(Spot(x, y)))).collect();
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            if let Some(kind) = kinds.iter().position(|&(ground, _)| ground == run[0].1) {
                paths[kind] += &format!("M{} {y}.5h{}", run[0].0, run.len() as i64 * step);
            }
        }
    }
    let paths: String = kinds
        .iter()
        .zip(paths)
        .map(|((_, class), path)| format!("<path class='{class}' d='{path}'/>"))
        .collect();
    let (across, down) = (view.scale, view.down());
    format!(
        "<g transform='matrix({} {down} {across} {down} {} {})' stroke-width='{}'>\
         <rect class='land' width='{width}' height='{height}'/>{paths}</g>\n",
        -across,
        view.north,
        2.0 * MARGIN,
        step as f64 * 1.1
    )
}

fn network(save: &Save, company: usize, view: View) -> String {
    let orders =
        save.vehicles.values().filter(|vehicle| vehicle.owner == company).map(|vehicle| &vehicle.stops);
    let legs = orders.flat_map(|stops| stops.iter().zip(stops.iter().cycle().skip(1)));
    let legs: BTreeSet<_> = legs.map(|(a, b)| [a.station.min(b.station), a.station.max(b.station)]).collect();
    let leg = |ends: &[usize; 2]| {
        let [(x1, y1), (x2, y2)] = ends.map(|id| view.at(save.stations[&id].spot));
        format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}")
    };
    let mut svg = format!("<path class='route' d='{}'/>\n", legs.iter().map(leg).collect::<String>());
    for station in save.stations.values().filter(|station| station.owner == company) {
        let (x, y) = view.at(station.spot);
        svg += &format!(
            "<circle class='station' cx='{x:.1}' cy='{y:.1}' r='2.5'><title>{}</title></circle>\n",
            escape(&station.name)
        );
    }
    let mut towns: Vec<_> = save.towns.values().collect();
    towns.sort_by_key(|town| -town.population);
    for town in towns.iter().take(TOWNS) {
        let (x, y) = view.at(town.spot);
        svg += &format!("<text class='town' x='{x:.1}' y='{:.1}'>{}</text>\n", y - 12.0, escape(&town.name));
    }
    svg
}

fn marker(number: usize, (x, y): (f64, f64), title: &str) -> String {
    format!(
        "<g class='mark' data-finding='{number}'><title>{}</title><circle cx='{x:.1}' cy='{y:.1}' r='9'/>\
         <text x='{x:.1}' y='{:.1}'>{number}</text></g>\n",
        escape(title),
        y + 4.0
    )
}

/// The network with no findings on it, for a page to mark them itself.
#[derive(serde::Serialize, schemars::JsonSchema)]
#[schemars(rename = "AdviceMap")]
pub struct Backdrop {
    /// The picture, as SVG.
    svg: String,
    /// For each case of each finding, its place as shares of the width and the height.
    places: Vec<Vec<Option<[f64; 2]>>>,
}

/// Draws the advised company's network alone.
pub fn backdrop(save: &Save, advice: &Advice) -> Backdrop {
    let (view, height) = (View::of(save), MAP_HEIGHT + 2.0 * MARGIN);
    let drawing = terrain(save, view) + &network(save, advice.company_id, view);
    let style = "<style>.town{font-size:17px}.route{stroke-width:2.5}</style>";
    let place = |case: &super::Case| case.xy.map(|spot| view.at(spot)).map(|(x, y)| [x / WIDTH, y / height]);
    Backdrop {
        svg: format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}'><style>{STYLE}</style>{style}{drawing}</svg>"
        ),
        places: advice.findings.iter().map(|finding| finding.cases.iter().map(place).collect()).collect(),
    }
}

/// Draws the advised company's network, with the first findings numbered on it and listed below.
pub fn picture(save: &Save, advice: &Advice) -> String {
    let view = View::of(save);
    let findings: Vec<_> = (1..).zip(&advice.findings).take(FIRST_SCREEN).collect();
    let height = MAP_HEIGHT + 3.0 * MARGIN + ROW * findings.len() as f64;
    let mut svg = format!(
        "{SVG_START} viewBox='0 0 {WIDTH} {height}' width='{WIDTH}' height='{height}'>\
         <style>{STYLE}</style><rect class='page' width='100%' height='100%'/>\n\
         <text class='title' x='{MARGIN}' y='36'>{}</text><text x='{MARGIN}' y='56'>{}</text>\n",
        escape(&advice.company),
        advice.date
    );
    svg += &(terrain(save, view) + &network(save, advice.company_id, view));
    // The most valuable are drawn last, so that they lie on top.
    for &(number, finding) in findings.iter().rev() {
        let placed =
            finding.cases.iter().take(MARKERS).filter_map(|case| Some((view.at(case.xy?), &case.title)));
        svg.extend(placed.map(|(at, title)| marker(number, at, title)));
        let y = MAP_HEIGHT + 1.5 * MARGIN + ROW * number as f64;
        let worth = finding
            .estimated_worth
            .map_or(String::new(), |worth| format!("about {} a year", save.locale.roughly(worth)));
        svg += &marker(number, (MARGIN + 9.0, y - 4.0), &finding.title);
        svg += &format!("<text x='{}' y='{y}'>{}</text>", MARGIN + 28.0, escape(&finding.title));
        svg += &format!("<text class='worth' x='{}' y='{y}'>{}</text>\n", WIDTH - MARGIN, escape(&worth));
    }
    svg + "</svg>\n"
}
