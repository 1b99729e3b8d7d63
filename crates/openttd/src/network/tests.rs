//! The example's lines are straight, single and without signals. Each test rebuilds a few of their tiles.

use super::*;
use crate::{
    save::{Save, Spot, Tile, Vehicle},
    tests::{example, shared_save},
    vehicles::RailType,
};

/// On the line of Train 2, and on the road of the first lorries. Both run along x.
pub(crate) const ON_THE_LINE: Spot = Spot(60, 80);
const ON_THE_ROAD: Spot = Spot(40, 100);

pub(crate) const BLOCK: u16 = 0;
const PATH: u16 = 4;
const ONE_WAY_PATH: u16 = 5;

/// The bits of the two places for a signal on a straight piece.
pub(crate) const BOTH_WAYS: u8 = 0b1100_0000;
const ONE_WAY: u8 = 0b1000_0000;

/// The SH '30', which is electric.
const ELECTRIC: usize = 23;

pub(crate) fn vehicle<'a>(save: &'a mut Save, name: &str) -> &'a mut Vehicle {
    save.vehicles.values_mut().find(|vehicle| vehicle.name == name).unwrap()
}

pub(crate) fn signal(save: &mut Save, spot: Spot, kind: u16, places: u8) {
    save.map.rebuild(spot, |tile| {
        tile.m5 |= 1 << 6;
        tile.m2 = kind;
        tile.m3 = places;
    });
}

pub(crate) fn track(save: &mut Save, spot: Spot, pieces: &[u8]) {
    save.map.rebuild(spot, |tile| {
        tile.kind = Tile::RAIL;
        tile.owner = 0;
        tile.m5 = pieces.iter().map(|piece| 1 << piece).sum();
    });
}

/// A wooden bridge with a deck of four tiles.
pub(crate) fn bridge(save: &mut Save) {
    let Spot(x, y) = ON_THE_LINE;
    (x + 1..x + 5).for_each(|x| track(save, Spot(x, y), &[]));
    for (x, towards) in [(x, 2), (x + 5, 0)] {
        save.map.rebuild(Spot(x, y), |tile| {
            tile.kind = Tile::PORTAL;
            tile.m5 = 128 | towards;
            tile.m6 = 0;
        });
    }
}

/// Each fault, with the names of the vehicles that it cuts off.
fn faults(save: &Save) -> Vec<(Spot, Cause, Vec<&str>)> {
    let told = |it: &Break| {
        (
            it.fault.spot,
            it.fault.cause,
            it.vehicles.iter().map(|id| save.vehicles[id].name.as_str()).collect(),
        )
    };
    Network::new(save, 0, &false.into()).breaks.iter().map(told).collect()
}

fn cuts_off_train_2(spot: Spot, cause: Cause) -> Vec<(Spot, Cause, Vec<&'static str>)> {
    vec![(spot, cause, vec!["Train 2"])]
}

fn round_of_train_2(save: &Save) -> f64 {
    let train = save.vehicles.values().find(|vehicle| vehicle.name == "Train 2").unwrap();
    let cancel = false.into();
    Network::new(save, 0, &cancel).round(train).unwrap().1.iter().map(|(_, way)| way.tiles).sum()
}

#[test]
fn a_way_is_as_long_as_its_track() {
    let save = example();

    assert_eq!(faults(&save), []);
    // The stations' first tiles are 83 apart.
    assert_eq!(round_of_train_2(&save), 2.0 * 83.0);
}

#[test]
fn only_a_plain_path_signal_can_be_passed_from_behind() {
    let cases = [
        (BLOCK, BOTH_WAYS, false),
        (BLOCK, ONE_WAY, true),
        (PATH, ONE_WAY, false),
        (ONE_WAY_PATH, ONE_WAY, true),
    ];
    for (kind, places, bars) in cases {
        let mut save = example();
        signal(&mut save, ON_THE_LINE, kind, places);

        let expected = if bars { cuts_off_train_2(ON_THE_LINE, Cause::WrongWay) } else { Vec::new() };
        assert_eq!(faults(&save), expected, "type {kind}");
    }
}

#[test]
fn a_missing_piece_a_turned_one_and_a_rivals_are_gaps() {
    let changes: [fn(&mut Tile); 3] = [|tile| tile.m5 = 0, |tile| tile.m5 = 0b10, |tile| tile.owner = 1];
    for change in changes {
        let mut save = example();
        save.map.rebuild(ON_THE_LINE, change);

        assert_eq!(faults(&save), cuts_off_train_2(ON_THE_LINE, Cause::Gap));
    }
}

#[test]
fn an_electric_train_needs_wires_on_every_tile_unless_the_game_has_none() {
    let mut save = example();
    vehicle(&mut save, "Train 2").units[0].engine = ELECTRIC;
    let tiles = Vec::from_iter(save.map.ways().iter().map(|&tile| save.map.spot_of(tile)));
    for spot in tiles.into_iter().filter(|&spot| spot != ON_THE_LINE) {
        save.map.rebuild(spot, |tile| tile.m8 = tile.m8 & !63 | RailType::Electric as u16);
    }

    save.options.has_wires = true;
    assert_eq!(faults(&save), cuts_off_train_2(ON_THE_LINE, Cause::NoWires));
    save.options.has_wires = false;
    assert_eq!(faults(&save), []);
}

#[test]
fn a_steam_train_cannot_use_a_monorail() {
    let mut save = example();
    save.map.rebuild(ON_THE_LINE, |tile| tile.m8 = RailType::Monorail as u16);

    assert_eq!(faults(&save), cuts_off_train_2(ON_THE_LINE, Cause::WrongTrack));
}

#[test]
fn a_right_angle_is_a_fault_only_where_the_settings_forbid_it() {
    let mut save = example();
    let straight = round_of_train_2(&save);
    for (spot, piece) in [(Spot(60, 80), 5), (Spot(60, 81), 4), (Spot(61, 81), 2), (Spot(61, 80), 3)] {
        track(&mut save, spot, &[piece]);
    }

    save.options.forbids_right_angles = false;
    assert!((round_of_train_2(&save) - straight - 2.0 * (4.0 * 0.71 - 2.0)).abs() < 1e-9);
    save.options.forbids_right_angles = true;
    assert_eq!(faults(&save), cuts_off_train_2(Spot(60, 81), Cause::RightAngle));
}

#[test]
fn a_bridge_joins_its_ends() {
    let mut save = example();
    let on_the_ground = round_of_train_2(&save);
    bridge(&mut save);

    assert_eq!(round_of_train_2(&save), on_the_ground);
}

#[test]
fn a_train_can_be_trapped_where_its_orders_are_sound() {
    let mut save = example();
    (60..70).for_each(|x| track(&mut save, Spot(x, 90), &[0]));
    let train = vehicle(&mut save, "Train 2");
    train.spot = Spot(65, 90);
    train.pieces = 1;

    assert!(matches!(&faults(&save)[..], [(Spot(_, 90), Cause::Gap, names)] if names == &["Train 2"]));
}

#[test]
fn a_gap_in_a_road_and_a_one_way_road_cut_off_its_lorries() {
    let changes: [(fn(&mut Tile), _); 2] =
        [(|tile| tile.m5 = 0, Cause::Gap), (|tile| tile.m5 |= 1 << 4, Cause::WrongWay)];
    for (change, cause) in changes {
        let mut save = example();
        save.map.rebuild(ON_THE_ROAD, change);

        let found = faults(&save);
        assert!(
            matches!(&found[..], [(ON_THE_ROAD, it, names)] if *it == cause && names.len() == 16),
            "{found:?}"
        );
    }
}

#[test]
#[ignore = "needs the saves"]
fn in_sound_games_only_vehicles_that_the_game_calls_lost_are_cut_off() {
    for name in ["title-13.0", "title-14.1", "title-15.1", "warbourne-12.2", "openttdcoop-prozone5"] {
        let save = shared_save(&format!("saves/{name}"));
        for &company in save.companies.keys() {
            for found in Network::new(&save, company, &false.into()).breaks {
                assert!(found.vehicles.iter().all(|id| save.vehicles[id].is_lost), "{name}: {found:?}");
            }
        }
    }
}
