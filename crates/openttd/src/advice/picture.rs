//! The network with the findings on it, as SVG, turned as the game's own map is.

use std::collections::BTreeSet;

use chart::{SVG_START, escape};

use super::{Advice, Priority, review::Review};
use crate::{
    network::Surface,
    save::{Ground, Save, Spot},
    vehicles::Mode,
};

const WIDTH: f64 = 1200.0;
const MAP_HEIGHT: f64 = 720.0;
const MARGIN: f64 = 24.0;
const ROW: f64 = 24.0;

/// A marker stands so far above its tile, so as not to hide it.
const PIN: f64 = 15.0;

/// A larger map is drawn from every second tile, or fourth.
const MOST_CELLS: i64 = 512;

/// The cases of one finding that get a marker, and the towns that get a name.
const MARKERS: usize = 12;
const TOWNS: usize = 30;

/// The findings that are listed.
const FINDINGS: usize = 10;

/// A click on a marker shows this share of the map's width around it, or so many tiles if that is less.
const ZOOMED_SHARE: f64 = 0.25;
const ZOOMED_TILES: f64 = 60.0;

/// The classes of load, each with the vehicles a year from which it applies, and its name.
const LOADS: [(f64, &str); 5] =
    [(0.0, "unused"), (0.01, "up to 12"), (12.0, "12 to 40"), (40.0, "40 to 100"), (100.0, "over 100")];

const STYLE: &str = "text{font:13px sans-serif;fill:#222}.page{fill:#fff}.land{fill:#e6ecd9}.water{stroke:#b4d2e8}\
    .rail{stroke:#c8ccc0}.road{stroke:#c2bba8}.house{stroke:#d9a58f}.industry{stroke:#b59ad0}\
    .town{font-size:11px;text-anchor:middle;paint-order:stroke;stroke:#fff;stroke-width:3px;stroke-opacity:.7}\
    .route{stroke:#2f7ed8;stroke-opacity:.4;stroke-dasharray:4 3;fill:none;vector-effect:non-scaling-stroke}\
    .station{stroke:#1c5aa3;stroke-width:4;stroke-linecap:round;vector-effect:non-scaling-stroke}\
    .mark circle{fill:#c8344d;stroke:#fff}.mark text{fill:#fff;font:bold 11px sans-serif;text-anchor:middle}\
    .way{fill:none;stroke-linejoin:round;vector-effect:non-scaling-stroke}.load0{stroke:#8d8d8d;stroke-width:.7}\
    .load1{stroke:#2b8f6b;stroke-width:1.3}.load2{stroke:#c9a400;stroke-width:1.6}.load3{stroke:#e8711a;stroke-width:1.9}\
    .load4{stroke:#d11f3c;stroke-width:2.2}.title{font:bold 18px sans-serif}.worth{text-anchor:end}\
    @media(prefers-color-scheme:dark){text{fill:#ddd}.page{fill:#16191d}.land{fill:#2a3326}.water{stroke:#1d3b55}\
    .rail{stroke:#444b41}.road{stroke:#55524a}.house{stroke:#8a5c4a}.town{stroke:#16191d}.station{stroke:#7db7f5}}";

/// A stretch of track, or of road that the company uses.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    /// The corners of its line, in half tiles.
    outline: Vec<[i64; 2]>,
    /// Its place among the [`LOADS`].
    load: usize,
}

pub(super) fn stretches(review: &Review) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for surface in [Surface::Road, Surface::Rail] {
        let Some(graph) = review.network.graph(surface) else { continue };
        for run in graph.runs().step_by(2) {
            let passes = review.traffic[surface as usize].passes_either_way(run);
            let load = LOADS.iter().rposition(|&(least, _)| passes >= least).unwrap_or(0);
            if load > 0 || surface == Surface::Rail {
                let points = Vec::from_iter(graph.outline(run));
                let is_straight =
                    |[a, b, c]: [[i64; 2]; 3]| (b[0] - a[0]) * (c[1] - b[1]) == (b[1] - a[1]) * (c[0] - b[0]);
                let bends =
                    points.windows(3).filter(|it| !is_straight([it[0], it[1], it[2]])).map(|it| it[1]);
                let outline = [points[0]].into_iter().chain(bends).chain(points.last().copied()).collect();
                stretches.push(Stretch { outline, load });
            }
        }
    }
    stretches
}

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
fn terrain(save: &Save, advice: &Advice, view: View) -> String {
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
    let mut ways = LOADS.map(|_| String::new());
    for stretch in &advice.stretches {
        let points = stretch.outline.iter().map(|[x, y]| format!("{x} {y}"));
        ways[stretch.load] += &format!("M{}", Vec::from_iter(points).join(" "));
    }
    let ways = ways
        .iter()
        .enumerate()
        .map(|(load, path)| format!("<path class='way load{load}' transform='scale(.5)' d='{path}'/>"));
    let paths = paths + &ways.collect::<String>();
    let across = view.scale;
    let down = view.down();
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
    // Ships and aircraft have no ways on the map, so their legs are drawn straight.
    let mut legs = BTreeSet::new();
    for vehicle in save
        .vehicles
        .values()
        .filter(|it| it.owner == company && matches!(it.mode, Mode::Ship | Mode::Aircraft))
    {
        let stops = Vec::from_iter(vehicle.ordered_stations());
        legs.extend(stops.iter().zip(stops.iter().cycle().skip(1)).map(|(&a, &b)| [a.min(b), a.max(b)]));
    }
    let leg = |ends: &[usize; 2]| {
        let [(x1, y1), (x2, y2)] = ends.map(|id| view.at(save.stations[&id].spot));
        format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}")
    };
    let mut svg = format!("<path class='route' d='{}'/>\n", legs.iter().map(leg).collect::<String>());
    for station in save.stations.values().filter(|station| station.owner == company) {
        let (x, y) = view.at(station.spot);
        svg += &format!(
            "<path class='station' d='M{x:.1} {y:.1}h.01'><title>{}</title></path>\n",
            escape(&station.name)
        );
    }
    svg
}

/// Each town's name and place, the largest first.
fn towns(save: &Save, view: View) -> impl Iterator<Item = (&str, (f64, f64))> {
    let mut towns: Vec<_> = save.towns.values().collect();
    towns.sort_by_key(|town| -town.population);
    towns.into_iter().map(move |town| (town.name.as_str(), view.at(town.spot)))
}

fn legend(x: f64, y: f64) -> String {
    let mut svg = format!("<text x='{x}' y='{y}'>Vehicles a year</text>");
    for (load, (_, name)) in LOADS.iter().enumerate() {
        let y = y + 0.75 * ROW * (load + 1) as f64;
        svg += &format!(
            "<path class='way load{load}' d='M{x} {}h22'/><text x='{}' y='{y}'>{name}</text>",
            y - 4.0,
            x + 30.0
        );
    }
    let y = y + 0.75 * ROW * (LOADS.len() + 1) as f64;
    svg + &format!(
        "<path class='route' d='M{x} {}h22'/><text x='{}' y='{y}'>by sea or air</text>\n",
        y - 4.0,
        x + 30.0
    )
}

/// A link that shows the tiles around a point. It needs no script, and the browser's Back leads out again.
fn zoom(id: &str, (x, y): (f64, f64), view: View, link: &str) -> String {
    let width = (ZOOMED_SHARE * WIDTH).min(2.0 * ZOOMED_TILES * view.scale);
    let height = width * MAP_HEIGHT / WIDTH;
    format!(
        "<view id='{id}' viewBox='{:.1} {:.1} {width:.1} {height:.1}'/><a href='#{id}'>{link}</a>",
        x - width / 2.0,
        y - height / 2.0
    )
}

fn marker(number: usize, (x, y): (f64, f64), title: &str) -> String {
    format!(
        "<g class='mark' data-finding='{number}'><title>{}</title><path d='M{x:.1} {y:.1}v-8' stroke='#c8344d' stroke-width='.8'/>\
         <circle cx='{x:.1}' cy='{:.1}' r='8'/><text x='{x:.1}' y='{:.1}'>{number}</text></g>\n",
        escape(title),
        y - PIN,
        y - PIN + 4.0
    )
}

/// The network with no findings or names on it, for a page to mark them itself.
#[derive(serde::Serialize, schemars::JsonSchema)]
#[schemars(rename = "AdviceMap")]
pub struct Backdrop {
    /// The picture, as SVG.
    svg: String,
    /// What its colours mean, as SVG.
    key: String,
    /// For each case of each finding, its place as shares of the width and the height.
    places: Vec<Vec<Option<[f64; 2]>>>,
    /// Each town's name and place, the largest first.
    towns: Vec<(String, [f64; 2])>,
}

/// Draws the advised company's network alone.
pub fn backdrop(save: &Save, advice: &Advice) -> Backdrop {
    let view = View::of(save);
    let height = MAP_HEIGHT + 2.0 * MARGIN;
    let svg = |width: f64, height: f64, drawing: String| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'><style>{STYLE}</style>{drawing}</svg>"
        )
    };
    let shares = |(x, y): (f64, f64)| [x / WIDTH, y / height];
    let place = |case: &super::Case| case.xy.map(|spot| shares(view.at(spot)));
    Backdrop {
        svg: svg(WIDTH, height, terrain(save, advice, view) + &network(save, advice.company_id, view)),
        key: svg(5.0 * MARGIN, 5.5 * ROW, legend(2.0, 14.0)),
        places: advice.findings.iter().map(|finding| finding.cases.iter().map(place).collect()).collect(),
        towns: towns(save, view).map(|(name, at)| (name.into(), shares(at))).collect(),
    }
}

/// Draws the advised company's network, with the first findings numbered on it and listed below.
pub fn picture(save: &Save, advice: &Advice) -> String {
    let view = View::of(save);
    let findings: Vec<_> = (1..)
        .zip(advice.findings.iter().filter(|it| it.priority != Priority::Minor))
        .take(FINDINGS)
        .collect();
    let height = MAP_HEIGHT + 3.0 * MARGIN + ROW * findings.len() as f64;
    let mut svg = format!(
        "{SVG_START} viewBox='0 0 {WIDTH} {height}' width='{WIDTH}' height='{height}'>\
         <style>{STYLE}</style><rect class='page' width='100%' height='100%'/>\n\
         <text class='title' x='{MARGIN}' y='36'>{}</text><text x='{MARGIN}' y='56'>{}</text>\n",
        escape(&advice.company),
        advice.date
    );
    svg += &(terrain(save, advice, view) + &network(save, advice.company_id, view));
    for (name, (x, y)) in towns(save, view).take(TOWNS) {
        svg += &format!("<text class='town' x='{x:.1}' y='{:.1}'>{}</text>\n", y - 12.0, escape(name));
    }
    svg += &legend(WIDTH - 6.0 * MARGIN, 36.0);
    // The most valuable are drawn last, so that they lie on top.
    for &(number, finding) in findings.iter().rev() {
        let placed =
            finding.cases.iter().take(MARKERS).filter_map(|case| Some((view.at(case.xy?), &case.title)));
        svg.extend(placed.enumerate().map(|(case, (at, title))| {
            zoom(&format!("case-{number}-{case}"), at, view, &marker(number, at, title))
        }));
        let y = MAP_HEIGHT + 1.5 * MARGIN + ROW * number as f64;
        let worth = finding
            .estimated_worth
            .filter(|&worth| worth > 0.0)
            .map_or(String::new(), |worth| format!("about {} a year", save.locale.roughly(worth)));
        svg += &marker(number, (MARGIN + 9.0, y - 4.0 + PIN), &finding.title);
        svg += &format!("<text x='{}' y='{y}'>{}</text>", MARGIN + 28.0, escape(&finding.title));
        svg += &format!("<text class='worth' x='{}' y='{y}'>{}</text>\n", WIDTH - MARGIN, escape(&worth));
    }
    svg + "</svg>\n"
}
