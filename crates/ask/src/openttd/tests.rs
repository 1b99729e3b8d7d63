use std::sync::atomic::AtomicBool;

use diagnostic::Code;
use serde_json::{Value, json};

use crate::{File, Job, PathStep, Reply};

const SAVE: &[u8] = include_bytes!("../../../../examples/openttd/neglected-company.sav");
const ROUTE: &str = include_str!("../../../../examples/openttd/coal-line.toml");

fn ask_with(name: &str, keys: &Value, file: Option<&'static [u8]>, cancel: &AtomicBool) -> Reply<Value> {
    let job = Job {
        cancel,
        progress: &mut |_, _| (),
        memory: &dice::Budget::new(1 << 30),
        host: crate::SYSTEM,
        charts: chart::Size::Picture,
        file: file.map(|bytes| File { name: None, bytes: Box::new(bytes) }),
    };
    let answer = crate::ask_json(&format!("openttd/{name}"), keys.as_object().unwrap().clone(), job)?;
    Ok(serde_json::from_str(&answer).unwrap())
}

fn ask(name: &str, keys: &Value) -> Reply<Value> {
    ask_with(name, keys, None, &AtomicBool::new(false))
}

#[test]
fn every_form_of_a_value_gives_the_same_answer() {
    for (name, plain, other) in [
        ("speed", json!({ "speed": 112 }), json!({ "speed": 112.0, "vehicle": "", "set": {} })),
        (
            "speed",
            json!({ "kind": "aircraft", "set": { "vehicle.plane_speed": 1 } }),
            json!({ "kind": "Plane", "set": "vehicle.plane_speed = 1" }),
        ),
        (
            "income",
            json!({ "transfers": [[20, 5], [40, 9]], "subsidy": 2, "rules": "13" }),
            json!({ "transfers": "20:5 40:9", "subsidy": 2.0, "rules": 13 }),
        ),
        (
            "share",
            json!({ "ratings": [60, 70], "rivals": ["80+50", 30] }),
            json!({ "ratings": "60 %; 70%", "rivals": "80+50,30" }),
        ),
        (
            "town",
            json!({ "deeds": ["house:2", "bribe"], "city": true }),
            json!({ "deeds": "house:2.0, bribe", "city": "yes" }),
        ),
        ("industry", json!({ "service": "good", "years": 2 }), json!({ "service": "72.5%", "years": "2" })),
        (
            "route",
            json!({ "route": ROUTE, "runs": 10, "seed": 7 }),
            json!({ "route": ROUTE, "runs": 1e1, "seed": "7" }),
        ),
    ] {
        assert_eq!(ask(name, &plain).unwrap(), ask(name, &other).unwrap(), "{other}");
    }
}

#[test]
fn a_mistake_has_its_key_and_its_code() {
    for (name, keys, key, code) in [
        ("speed", json!({ "speed": -100 }), "speed", Code::OutOfRange),
        ("speed", json!({ "set": "vehicle.plane_speed=9" }), "set", Code::OutOfRange),
        ("speed", json!({ "vehicle": "Ginzo" }), "vehicle", Code::UnknownName),
        ("income", json!({ "cargo": "cole" }), "cargo", Code::UnknownName),
        ("income", json!({ "distanse": 5 }), "distanse", Code::UnknownKey),
        ("income", json!({ "units": -5 }), "units", Code::OutOfRange),
        ("income", json!({ "month": 6 }), "month", Code::Conflict),
        ("income", json!({ "transfers": "40:9,20:5" }), "transfers", Code::OutOfRange),
        ("share", json!({ "rivals": [140] }), "rivals", Code::OutOfRange),
        ("town", json!({ "deeds": "hous" }), "deeds", Code::UnknownName),
        ("plan", json!({ "cargo": "coal", "distance": 80, "year": 1960 }), "production", Code::Missing),
        ("route", json!({ "route": "yaer = 1950" }), "route", Code::UnknownKey),
        ("advise", json!({}), "file", Code::Missing),
    ] {
        let error = ask(name, &keys).unwrap_err();
        assert_eq!((&error.path[0], error.code), (&PathStep::Key(key.into()), code), "{keys}");
    }
}

#[test]
fn a_form_shows_the_defaults_that_its_calculator_uses() {
    let forms = ask("forms", &json!({})).unwrap();
    for (name, base) in [
        ("income", json!({ "year": 1990 })),
        ("station", json!({})),
        ("share", json!({})),
        ("town", json!({})),
        ("industry", json!({ "economy": "original" })),
    ] {
        let fields = forms[name].as_array().unwrap().iter().filter(|field| !field["default"].is_null());
        let mut stated: crate::Keys =
            fields.map(|field| (field["key"].as_str().unwrap().into(), field["default"].clone())).collect();
        assert!(stated.len() > 2, "{name}");
        stated.extend(base.as_object().unwrap().clone());
        assert_eq!(ask(name, &stated.into()).unwrap(), ask(name, &base).unwrap(), "{name}");
    }
}

#[test]
fn a_cancelled_question_stops() {
    let by_figures = json!({ "cargo": "coal", "distance": 80, "production": 150, "year": 1960 });
    for (name, keys, file) in [
        ("save", json!({}), Some(SAVE)),
        ("advise", json!({}), Some(SAVE)),
        ("plan", json!({}), Some(SAVE)),
        ("plan", by_figures, None),
        ("route", json!({ "route": ROUTE }), None),
    ] {
        assert_eq!(
            ask_with(name, &keys, file, &AtomicBool::new(true)).unwrap_err().code,
            Code::Stopped,
            "{name}"
        );
    }
    let save = openttd::save::Save::read(SAVE, &false.into()).unwrap();
    assert_eq!(openttd::advice::advise(&save, None, false, &true.into()).unwrap_err().code, Code::Stopped);
}

#[test]
fn a_sum_may_have_its_currencys_sign_but_no_others() {
    let company = |keys: Value| ask_with("company", &keys, None, &AtomicBool::new(false));
    let plain = company(json!({ "cash": 5_000_000, "loan": 50_000, "lowest_profit": -900 })).unwrap();
    for loan in ["£50,000", "50 000 GBP", "£ 50k"] {
        assert_eq!(company(json!({ "cash": "5M", "loan": loan, "lowest_profit": "-£900" })).unwrap(), plain);
    }
    let dollars = json!({ "cash": "$10M", "loan": "$100,000", "lowest_profit": "$-1800", "currency": "USD" });
    assert_eq!(company(dollars).unwrap(), plain);
    assert_eq!(company(json!({ "loan": "$50,000" })).unwrap_err().code, diagnostic::Code::Conflict);
}

#[test]
fn a_station_ratings_rows_add_up_to_its_total() {
    let keys = json!({ "speed": 160, "interval": 30, "production": 120, "explain": true });
    let answer = ask_with("station", &keys, None, &AtomicBool::new(false)).unwrap();
    let blocks = answer["explanation"]["reasons"].as_array().unwrap();
    let rows = blocks.iter().find_map(|block| block["rows"].as_array()).unwrap();
    let points = Vec::from_iter(rows.iter().map(|row| row[1].as_str().unwrap().parse::<i64>().unwrap()));
    let (total, terms) = points.split_last().unwrap();
    assert_eq!((terms.len(), terms.iter().sum::<i64>()), (6, *total));
}
