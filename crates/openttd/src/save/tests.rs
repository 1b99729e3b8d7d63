//! The reader against the game's own accounts, and against files that are not whole.

use std::io::Read;

use dice::{Roll, Stream};
use serde_json::Value;

use super::{newgrf::Claim, *};
use crate::{
    advice::{advise, picture},
    tests::{EXAMPLE_SAVE, example, recorded, shared, shared_path, shared_save},
};

/// The example, without its compression.
fn unpacked() -> Vec<u8> {
    let mut file = [b"OTTN", &EXAMPLE_SAVE[4..8]].concat();
    file::open(EXAMPLE_SAVE, &false.into()).unwrap().1.read_to_end(&mut file).unwrap();
    file
}

fn place_of(name: &[u8], file: &[u8]) -> usize {
    file.windows(name.len()).position(|window| window == name).unwrap()
}

fn refusal(file: &[u8]) -> String {
    Save::read(file, &false.into()).unwrap_err().message
}

#[test]
fn each_kind_of_foreign_file_has_its_own_refusal() {
    let refusals: [(&[u8], _); 6] = [
        (b"OTTS\x01\x2e\0\0", "truncated or damaged"),
        (b"PK\x03\x04\0\0\0\0", "not an OpenTTD save"),
        (b"OTTX\x01", "not an OpenTTD save"),
        (b"OTTX\x81\x2e\0\0", "a patch pack, in a layout that cannot be read"),
        (b"OTTX\x00\xf0\0\0", "an older patch pack"),
        (b"OTTX\x01\x22\0\0", "older than OpenTTD 12"),
    ];
    for (file, words) in refusals {
        assert!(refusal(file).contains(words), "{}", refusal(file));
    }
}

#[test]
fn a_newer_save_is_tried_with_a_warning() {
    let mut file = unpacked();
    file[4..6].copy_from_slice(&400_u16.to_be_bytes());
    assert!(Save::read(&file[..], &false.into()).unwrap().warning().is_some());

    let field = place_of(b"profit_last_year", &file);
    file[field] = b'x';
    assert!(refusal(&file).contains("newer than OpenTTD 15"));
}

#[test]
fn no_part_of_a_save_passes_for_the_whole() {
    for file in [EXAMPLE_SAVE, &unpacked()] {
        for length in (8..file.len()).step_by(file.len() / 40).chain([file.len() - 1]) {
            assert!(refusal(&file[..length]).contains("truncated or damaged"), "{length}");
        }
    }
}

#[test]
fn damage_is_refused_or_harmless() {
    let (whole, mut dice) = (unpacked(), Stream::new(1, 0));
    let (tables, mut refused) = (place_of(b"DATE", &whole), 0);
    for _ in 0..400 {
        let mut file = whole.clone();
        for _ in 0..1 + dice.below(12) {
            file[tables + dice.below(whole.len() - tables)] =
                [0, 255, 127, dice.below(256) as u8][dice.below(4)];
        }
        match Save::read(&file[..], &false.into()) {
            Ok(save) => advise(&save, None, true, &false.into())
                .iter()
                .for_each(|advice| assert!(picture(&save, advice).ends_with("</svg>\n"))),
            Err(error) => refused += usize::from(error.message.contains("damaged")),
        }
    }
    assert!((50..400).contains(&refused), "{refused}");
}

#[test]
fn a_count_of_billions_sizes_nothing() {
    // A list of structs of one byte each, and a record that claims 2^32 - 1 of them.
    let header = b"\x1b\x01a\0\x02\x01b\0";
    let file = [&b"OTTN\x01\x2e\0\0STNN\x03\x09"[..], header, b"\x06\xf0\xff\xff\xff\xff"].concat();

    assert!(refusal(&file).contains("counts more than it holds"));
}

#[test]
fn a_newgrf_takes_away_only_the_advice_that_it_puts_in_doubt() {
    let kinds = |claim: Option<Claim>| {
        let mut save = Save::read(EXAMPLE_SAVE, &false.into()).unwrap();
        save.doubts.files.insert(7, "sets/mine.grf".into());
        (0..256).for_each(|id| claim.into_iter().for_each(|claim| save.doubts.claim(claim, id, 7)));
        let advice = advise(&save, None, true, &false.into()).unwrap();
        assert!(advice.notes[0].contains("(mine.grf)"));
        advice
            .findings
            .iter()
            .map(|finding| format!("{:?}", finding.kind))
            .collect::<std::collections::BTreeSet<_>>()
    };

    let (all, without_vehicles) = (kinds(None), kinds(Some(Claim::Vehicles)));

    assert_eq!(all.difference(&without_vehicles).collect::<Vec<_>>(), ["BetterEngine"]);
}

#[test]
fn an_industry_that_a_newgrf_replaces_in_place_shows_in_its_cargoes() {
    let mut save = example();
    let mine = save.industries.values_mut().find(|industry| !industry.outputs.is_empty()).unwrap();
    assert!(read::is_as_built(mine, save.climate));

    mine.outputs[0].slot = 12;
    assert!(!read::is_as_built(mine, save.climate));
}

#[test]
#[ignore = "needs the saves"]
fn a_game_of_the_patch_pack_is_listed_and_an_aircraft_may_be_off_the_map() {
    let patched = shared_save("cases/jgrpp");

    assert!(patched.doubts.patch_pack && !patched.towns.is_empty() && !patched.industries.is_empty());
    assert!(!shared_save("cases/aircraft-off-the-map").vehicles.is_empty());
}

#[test]
fn a_body_packed_with_zstd_is_read() {
    let packed =
        ruzstd::encoding::compress_to_vec(&unpacked()[8..], ruzstd::encoding::CompressionLevel::Fastest);
    let file = [b"OTTS", &EXAMPLE_SAVE[4..8], &packed].concat();

    assert_eq!(Save::read(&file[..], &false.into()).unwrap().vehicles.len(), example().vehicles.len());
}

#[test]
fn english_names_follow_from_their_seeds() {
    assert_eq!([1_989_138_701, 3_886_673_721].map(names::english), ["Warbourne Cross", "Great Pefingbridge"]);
}

#[test]
#[ignore = "needs the recordings"]
fn every_recorded_name_follows_from_its_seed() {
    for row in recorded("town_names") {
        assert_eq!(names::english(row.int("seed") as u32), row.text("name"));
    }
}

#[test]
#[ignore = "needs the saves"]
fn what_the_file_does_not_hold_is_as_the_game_works_it_out() {
    let accounts = [
        ("routes-13.0-lzo", "routes-13.0"),
        ("routes-14.1", "routes-14.1"),
        ("routes-15.1-wallclock", "routes-15.1-wallclock"),
        ("title-13.0", "title-13.0"),
        ("title-13.0-resaved-15.1", "title-13.0"),
        ("title-14.1", "title-14.1"),
        ("title-15.1", "title-15.1"),
        ("warbourne-12.2", "warbourne-12.2"),
        ("openttdcoop-prozone5", "openttdcoop-prozone5"),
    ];
    let keys = [
        ("companies", &["name"][..]),
        ("towns", &["name", "population", "houses"]),
        ("stations", &["name"]),
        ("industries", &["name", "stations_around"]),
        ("vehicles", &["cargo", "reliability_percent", "running_cost", "speed"]),
    ];
    for (file, account) in accounts {
        let save = Save::read(
            std::fs::File::open(shared_path(&format!("saves/{file}.sav"))).unwrap(),
            &false.into(),
        )
        .unwrap();
        let ours = serde_json::to_value(save.listing()).unwrap();
        let truth: Value = serde_json::from_str(&shared(&format!("saves/{account}.json"))).unwrap();
        let (month, day) = save.today;
        assert_eq!(
            [month.year, month.month, day],
            ["year", "month", "day"].map(|key| truth["date"][key].as_i64().unwrap())
        );
        let is_english = !matches!(account, "title-14.1" | "title-15.1" | "openttdcoop-prozone5");
        for (list, keys) in keys {
            let told: BTreeMap<_, _> =
                truth[list].as_array().unwrap().iter().map(|item| (item["id"].as_u64(), item)).collect();
            for item in ours[list].as_array().unwrap() {
                for &key in keys.iter().filter(|&&key| is_english || key != "name") {
                    assert_eq!(
                        item[key],
                        told[&item["id"].as_u64()][key],
                        "{file}: {list} {} {key}",
                        item["id"]
                    );
                }
            }
        }
    }
}
