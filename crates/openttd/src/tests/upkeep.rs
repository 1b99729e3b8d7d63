//! What a company owns and pays for it, against the game's Infrastructure window and its books.

use super::{
    example,
    runs::{assert_near, run},
    shared_save,
};
use crate::save::Save;

/// The pieces of each rail type, and then the signals, road, canals and stations.
fn pieces(mut save: Save) -> [i64; 8] {
    save.settings.maintenance = 1;
    let owned = save.infrastructure(0);
    let [rail, electric, monorail, maglev] = owned.track;
    [rail, electric, monorail, maglev, owned.signals, owned.half_roads, owned.canals, owned.stations]
}

#[test]
fn the_examples_pieces_are_those_that_the_game_counts() {
    assert_eq!(pieces(example()), [296, 0, 0, 0, 0, 253, 0, 26]);
}

#[test]
#[ignore = "needs the saves"]
fn junctions_bridges_tunnels_and_locks_count_as_in_the_game() {
    for (name, counted) in [
        ("cases/upkeep", [336, 0, 0, 0, 0, 463, 74, 32]),
        ("saves/warbourne-12.2", [0, 3436, 0, 0, 495, 347, 8, 443]),
        ("saves/openttdcoop-prozone5", [874, 0, 1632, 99_407, 24_444, 391, 343, 1769]),
        ("saves/title-13.0", [2482, 1496, 486, 1096, 332, 4086, 357, 470]),
        ("saves/title-14.1", [4230, 0, 0, 0, 633, 3189, 8, 386]),
        ("saves/title-15.1", [1838, 0, 968, 1471, 299, 3156, 653, 396]),
    ] {
        assert_eq!(pieces(shared_save(name)), counted, "{name}");
    }
}

#[test]
#[ignore = "needs the saves"]
fn upkeep_is_that_of_the_books() {
    let save = shared_save("cases/upkeep");
    let monthly = save.infrastructure(0).upkeep(&save.settings, save.inflation);
    assert_eq!(monthly, 23_165);
    let books = save.companies[&0].last_year.upkeep as f64;
    assert_near("last year", 12.0 * monthly as f64, books, 0.03 * books);
}

#[test]
fn a_route_makes_all_that_the_company_owns_dearer() {
    let upkeep = |owned: &str| {
        let route = "year = 1990\ncargo = 'coal'\nproduction = 99\nvehicle = { engine = 15, wagons = 8 }\nline.distance = 101";
        run(&format!("{route}\nowned = {{ {owned} }}\nsettings.economy.infrastructure_maintenance = 1"), 1)
            .upkeep
    };
    // It has 109 pieces of track, at 7 × 8 × n × (1 + √n) >> 11 a month, and 10 tiles of station, at 75 × n × (1 + √n) >> 7.
    assert_eq!(upkeep(""), 12.0 * (32.0 + 23.0));
    assert_eq!(upkeep("rail = 10000, stations = 400"), 12.0 * ((28_194.0 - 27_617.0) + (5044.0 - 4921.0)));
}
