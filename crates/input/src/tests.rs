use diagnostic::{Code, Result};
use serde::Deserialize;
use serde_json::json;

use crate::{Amount, Chance, Step, Value, Whole, check_text, keys_of};

#[derive(Debug, Deserialize)]
struct Group {
    count: Whole<0, 999_999_999>,
    #[serde(rename = "..")]
    figures: Figures,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Figures {
    hull: Amount<1_000_000>,
    shield: Amount<1_000_000>,
    health: Amount<100>,
    dodge: Chance,
    seed: u64,
}

fn group(text: &str) -> Result<Group> {
    Value::parse(text)?.read()
}

#[test]
fn a_count_is_read_however_it_is_typed() {
    for typed in
        ["12000", "12_000", "1.2e4", "12000.0", "\"12,000\"", "\"12.000\"", "\" 12 000 \"", "\"12k\""]
    {
        assert_eq!(group(&format!("Count = {typed}")).unwrap().count.0, 12_000, "{typed}");
    }
    assert_eq!(group("count = \"201.765M\"").unwrap().count.0, 201_765_000);
}

#[test]
fn a_bad_count_names_its_cause() {
    for (typed, code, cause) in [
        ("-1", Code::OutOfRange, "cannot be negative"),
        ("2.5", Code::Invalid, "whole number"),
        ("12.000", Code::Ambiguous, "could mean 12000 or 12"),
        ("nan", Code::Invalid, "must be a number"),
        ("99999999999999999999999", Code::OutOfRange, "limit of 999,999,999"),
        ("\"many\"", Code::Invalid, "must be a number"),
        ("[1]", Code::Invalid, "is a list"),
        ("12,000", Code::Syntax, "no marks between its thousands"),
    ] {
        let error = group(&format!("count = {typed}")).unwrap_err();
        assert!(error.code == code && error.to_string().contains(cause), "{typed}: {error}");
    }
}

#[test]
fn an_amount_that_could_be_thousands_is_refused_unless_the_file_or_its_range_settles_it() {
    let hull =
        |lines: &str| group(&format!("count = 1\n{lines}")).map(|it| it.figures.hull.0).map_err(|it| it.code);
    for lines in ["hull = 14.000", "hull = 12.345", "hull = \"2,600\"", "hull = 14.500\nshield = 20.5"] {
        assert_eq!(hull(lines), Err(Code::Ambiguous), "{lines}");
    }
    assert_eq!(hull("hull = 12.3450"), Ok(12.345));
    assert_eq!(hull("hull = 12.345\nshield = 20.5"), Ok(12.345));
    assert_eq!(hull("hull = \"2,600\"\nshield = \"550.5\""), Ok(2600.0));
    assert_eq!(hull("hull = \"2,600\"\nshield = \"550,5\""), Ok(2.6));
    assert_eq!(group("count = 1\nhealth = 12.500").unwrap().figures.health.0, 12.5);
}

#[test]
fn a_number_keeps_its_meaning_or_its_doubt_through_json_and_toml() {
    let again = |json| {
        group(&Value::from_json("", &json).to_toml()).map(|it| it.figures.hull.0).map_err(|it| it.code)
    };
    assert_eq!(again(json!({ "count": 1, "hull": 12.345, "dodge": null })), Ok(12.345));
    assert_eq!(again(Value::parse("count = 1\nhull = 14.000").unwrap().to_json()), Err(Code::Ambiguous));
}

#[test]
fn a_chance_is_a_fraction_or_a_quoted_percentage() {
    assert_eq!(group("count = 1\ndodge = \"25 %\"").unwrap().figures.dodge.0, 0.25);
    assert!(group("count = 1\ndodge = 25").unwrap_err().to_string().contains("\"25%\""));
}

#[test]
fn every_seed_is_read_exactly() {
    for seed in [json!(u64::MAX), json!(u64::MAX.to_string())] {
        let group: Group = Value::from_json("", &json!({ "count": 1e3, "seed": seed })).read().unwrap();
        assert_eq!((group.count.0, group.figures.seed), (1000, u64::MAX));
    }
    assert!(group("count = 1\nseed = \"18446744073709551616\"").is_err());
}

#[test]
fn a_misspelt_key_is_told_with_its_place_before_the_key_that_it_leaves_missing() {
    let text = "hull = 5\ncuont = 1";
    let error = group(text).unwrap_err();
    assert_eq!((error.code, error.hint.as_deref()), (Code::UnknownKey, Some("did you mean `count`?")));
    assert_eq!(
        Value::parse(text).unwrap().path_to(error.span.unwrap().start),
        Some(vec![Step::Key("cuont")])
    );
    assert_eq!(group("hull = 5").unwrap_err().key.as_deref(), Some("count"));
    assert_eq!(keys_of::<Group>(), ["count", "hull", "shield", "health", "dodge", "seed"]);
}

#[test]
fn a_table_inherits_key_by_key() {
    let own = Value::parse("tech = { weapons = 12 }").unwrap();
    let base = Value::parse("Tech = { weapons = 1, armour = 2 }\nhull = 3").unwrap();
    assert_eq!(own.over(&base).to_json(), json!({ "tech": { "weapons": 12, "armour": 2 }, "hull": 3 }));
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (bytes, name) in [
        (&b"PK\x03\x04\x14\0\x06\0"[..], ".xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "Excel"),
        (b"OTTX\x01\x2c\0\0", "OpenTTD"),
        (b"{\n  \"format\": \"theorycraft-battle-report\",", "battle replay"),
    ] {
        let error = check_text(&crate::decode(bytes)).unwrap_err();
        assert!(error.code == Code::WrongFile && error.to_string().contains(name), "{error}");
    }
}
