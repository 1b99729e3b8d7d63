//! The figures of the wiki's Game Mechanics page: by its own formula where it has one, and as the game has them.

use dice::Stream;

use crate::{
    Climate, Rules, Settings, SpeedUnit, TICKS_A_DAY,
    economy::{
        Cargo,
        company::PARTS,
        industry::{self, BATCHES_A_MONTH, Industry, Life, Service, original, smooth},
        payment::{self, Inflation, Piece},
        production,
        sharing::{self, Candidate},
        station::{self, Goods},
        town::{self, Deed, Tolerance},
    },
    questions::{self, income, speed},
    route::{Route, Way},
    vehicles::{Consist, Engine, Mode, Motion, RailType, Watch, aircraft, rail},
};

/// Holds a figure to one that was printed with the given last digit.
#[track_caller]
fn near(ours: f64, printed: f64, within: f64) {
    assert!((ours - printed).abs() <= within, "{ours} is not {printed}");
}

fn cargo(name: &str) -> Cargo {
    Cargo::named(name, Climate::Temperate).unwrap()
}

#[test]
fn ratings() {
    assert!(PARTS.iter().all(|part| part.points(part.target / 2) == part.weight / 2));
    assert_eq!(station::percent(175), 69);
    assert_eq!(station::CYCLE_TICKS * 2, 5 * TICKS_A_DAY);
    let dice = &mut Stream::new(1, 0);
    let mut goods = Goods { rating: 20, is_rated: true, since_pickup: 0, ..Goods::default() };
    goods.cycle(true, Rules::V13, dice);
    assert_eq!(goods.rating, 22);
    assert!(station::JOLTS.iter().all(|jolt| (jolt.applied(128, 0) - 128).abs() > 2));
    let mut loses = |rating, waiting| {
        (0..5000)
            .any(|_| Goods { rating, waiting, is_rated: true, ..Goods::default() }.lose(Rules::V13, dice) > 0)
    };
    assert_eq!(
        [loses(127, 100), loses(128, 100), loses(255, 4096), loses(255, 8000)],
        [true, false, false, true]
    );
}

#[test]
fn sharing() {
    let stations = |count| vec![Candidate { company: 0, rating: 170 }; count];
    assert_eq!(sharing::wiki_shares(15, &stations(1)), [10]);
    assert_eq!(sharing::shares(15, &stations(1)), [10 * 256 + 5]);
    assert_eq!(sharing::wiki_shares(100, &stations(2)), [44, 12]);
    assert_eq!(sharing::shares(100, &stations(2)), [33 * 256 + 102; 2]);
    assert_eq!(sharing::wiki_shares(100, &stations(3))[2], 0);
    assert!(sharing::shares(100, &stations(3))[2] > 0);
}

#[test]
fn towns() {
    let after = |rating, deed: Deed, times| (0..times).fold(rating, |rating, _| deed.done(rating));
    assert_eq!([42, 43].map(|tiles| after(500, Deed::ClearTrees, tiles)), [-970, -1000]);
    assert_eq!([174, 175, 200].map(|tiles| after(-1000, Deed::PlantTrees, tiles)), [218, 220, 220]);
    assert_eq!(
        [(0, 0), (1, 0), (0, 1), (2, 1)].map(|(active, idle)| town::after_month(0, active, idle)),
        [5, 17, -10, 14]
    );
    assert_eq!(town::ACTIVE_CYCLES as u64 * station::CYCLE_TICKS, 50 * TICKS_A_DAY);
    let months = |months| (0..months).fold(-300, |rating, _| town::after_month(rating, 2, 1));
    assert_eq!([months(7), months(8)], [-202, -188]);
    assert!((-201..=-188).contains(&Deed::BuildStation.needs(Tolerance::Lenient)));
}

#[test]
fn production_and_its_changes() {
    near(industry::PRODUCTION_TICKS as f64 / TICKS_A_DAY as f64, 3.46, 0.005);
    assert!((8.09..8.96).contains(&BATCHES_A_MONTH));
    near(original::draws_a_month(256 * 256), 0.98, 0.005);
    for (name, rates) in [
        ("coal mine", [4, 8, 15, 30, 60, 120]),
        ("forest", [4, 7, 13, 26, 52, 104]),
        ("gold mine", [2, 4, 7, 14, 28, 56]),
    ] {
        let base = Industry::named(name, Climate::Arctic).unwrap().outputs[0].1;
        assert_eq!(original::LEVELS.map(|level| original::rate(base, level)), rates);
    }
    let [up, down] = original::chances(Life::Grows, Service::Poor);
    near(up, 0.111, 0.0005);
    near(down, 0.222, 0.0005);
    let bands = [153, 154, 204, 205].map(|transported| Service::of(transported, 256));
    assert_eq!(bands, [Service::Poor, Service::Good, Service::Good, Service::Excellent]);
    for (service, printed) in Service::ALL.into_iter().zip([[1.515, 3.030], [3.030, 1.515], [3.788, 0.758]]) {
        let chances = smooth::chances(Life::Grows, service);
        chances.into_iter().zip(printed).for_each(|(chance, printed)| near(100.0 * chance, printed, 0.002));
    }
    assert_eq!([smooth::step(256, 10), smooth::step(256, 59), smooth::step(4, 10)], [10, 59, 1]);
    assert_eq!([0, 255].map(|roll| smooth::starting_rate(15, roll)), [7, 22]);
}

#[test]
fn growth() {
    let mine = |rules, service, years| {
        let (climate, industry) =
            (Climate::Temperate, Industry::named("coal mine", Climate::Temperate).unwrap());
        let request = questions::industry::Request {
            rules,
            climate,
            settings: Settings::default(),
            industry,
            production: None,
            service,
            years,
            original: None,
        };
        questions::industry::answer(&request).unwrap()
    };
    for (service, years, page, game) in [
        (Service::Good, 1, 1.0237, 1.0203),
        (Service::Good, 20, 1.596, 1.510),
        (Service::Good, 50, 3.22, 2.90),
        (Service::Good, 100, 10.35, 6.96),
        (Service::Excellent, 1, 1.0478, 1.0411),
        (Service::Excellent, 20, 2.54, 2.31),
        (Service::Excellent, 50, 10.32, 8.17),
        (Service::Excellent, 100, 106.62, 15.78),
    ] {
        let digit = if years == 1 { 0.00005 } else { 0.005 };
        near(mine(Rules::Wiki, service, years).factor, page, if years == 1 { digit } else { page * 0.003 });
        near(mine(Rules::V13, service, years).factor, game, digit);
    }
    for (rules, service, years, hours) in [
        (Rules::Wiki, Service::Good, 29.6, 7.1),
        (Rules::Wiki, Service::Excellent, 14.8, 3.6),
        (Rules::V13, Service::Good, 33.1, 7.5),
        (Rules::V13, Service::Excellent, 16.7, 3.8),
    ] {
        let answer = mine(rules, service, 50);
        near(answer.years_to_double.unwrap(), years, 0.1);
        near(answer.hours_to_double.unwrap(), hours, 0.06);
    }
    let after_50_years = production::smooth(Life::Grows, Service::Good, 15, None, 600)[600];
    near(after_50_years[..15].iter().sum(), 0.087, 0.0005);
}

#[test]
fn from_100_to_2100_a_month() {
    let dice = &mut Stream::new(1, 0);
    let mut years = |service| {
        let climb = |_| {
            let change = |&rate: &i64| (rate > 0).then(|| smooth::changed(rate, Life::Grows, service, dice));
            let months = std::iter::successors(Some(12), change).take(2400).position(|rate| rate >= 236);
            months.unwrap_or(2400) as f64 / 12.0
        };
        let mut years: Vec<f64> = (0..3000).map(climb).collect();
        years.sort_by(f64::total_cmp);
        years
    };
    let (good, excellent) = (years(Service::Good), years(Service::Excellent));
    near(good[1500], 161.0, 4.0);
    near(excellent[1500], 74.0, 1.5);
    near(excellent.iter().filter(|&&years| years > 65.0).count() as f64 / 3000.0, 0.68, 0.03);
    near(industry::wiki_growth(Service::Good, 130.0), 21.0, 0.2);
    near(industry::wiki_growth(Service::Excellent, 65.0), 21.0, 0.2);
}

#[test]
fn payments() {
    let ask = |rules, name, units, distance, days| {
        let request = income::Request {
            rules,
            climate: Climate::Temperate,
            cargo: Some(cargo(name)),
            units,
            distance,
            days: Some(days),
            tiles_a_day: Some(1.0),
            inflation: None,
            subsidy: None,
            transfers: Vec::new(),
            transfer_share: 75,
        };
        income::answer(&request).unwrap()
    };
    let both = [Rules::Wiki, Rules::V13];
    assert_eq!(["oil", "mail"].map(|name| payment::wiki_rate(cargo(name))), [54, 55]);
    assert_eq!(both.map(|rules| ask(rules, "oil", 200, 20, 10).income), [2160, 2158]);
    assert_eq!(both.map(|rules| ask(rules, "mail", 100, 100, 100).income), [3520, 5098]);
    assert_eq!(
        Piece { cargo: cargo("mail"), units: 100, distance: 100, age: 100 }
            .income(Inflation::NONE, Rules::V13),
        3796
    );
    let kept = |rules, days| ask(rules, "mail", 1, 1, days).freshness;
    near(kept(Rules::Wiki, 30) - kept(Rules::Wiki, 35), 5.0 * 0.004, 1e-9);
    near(kept(Rules::V13, 100) - kept(Rules::V13, 105), 2.0 / 255.0, 1e-9);
    near(kept(Rules::V13, 300) - kept(Rules::V13, 305), 4.0 / 255.0, 1e-9);
    near(kept(Rules::Wiki, 2000), 0.12, 1e-9);
    near(kept(Rules::V13, 2000), 31.0 / 255.0, 1e-9);
    assert!(kept(Rules::V14, 2000) < 0.05);
    let graph = ask(Rules::V13, "coal", 10, 20, 0).income as f64;
    near(ask(Rules::V13, "coal", 100, 80, 0).income as f64 / (100.0 * graph * 0.4), 1.0, 0.05);
    for (name, page, game) in [("passengers", 70.0, 175.0), ("coal", 130.0, 328.0)] {
        let best = |rules| ask(rules, name, 100, 100, 0).best_days.unwrap() as f64;
        near(best(Rules::Wiki), page, 2.0);
        near(best(Rules::V13), game, 3.0);
    }
}

#[test]
fn speeds() {
    let settings = Settings::default();
    assert_eq!([SpeedUnit::Mph.shown(160), SpeedUnit::Kmh.shown(1000)], [100, 1005]);
    near(Mode::Train.tiles_a_day(100, &settings, Rules::V13), 3.61, 0.005);
    near(aircraft::flight_ticks(100, 0, 947, &settings), 868.0, 4.0);
    let planes =
        Climate::ALL.into_iter().flat_map(Engine::all).filter(|engine| engine.mode == Mode::Aircraft);
    let gains: Vec<i64> = planes.map(|plane| aircraft::gain_a_day(plane).round() as i64).collect();
    assert_eq!((gains.iter().min(), gains.iter().max()), (Some(&801), Some(&2226)));

    let ask = |name| {
        let engine = Engine::named(name, Climate::Temperate, None).unwrap();
        let vehicle = Consist::new(engine, 1, &[], None, Climate::Temperate).ok();
        speed::answer(&speed::Request {
            rules: Rules::V13,
            settings,
            mode: engine.mode,
            speed: engine.speed(),
            vehicle,
        })
        .unwrap()
    };
    let limits = |answer: &speed::Answer| answer.curves.iter().map(|curve| curve.limit).collect::<Vec<_>>();
    assert_eq!(limits(&ask("Sampson U52")), [50, 320]);
    assert_eq!(ask("Yate Cargo Ship").gain_a_day, Some(37.0));
    let lorry = ask("Uhl Coal Truck");
    assert_eq!(limits(&lorry), [66, 44]);
    let original = lorry.runs.iter().find(|run| run.model == "original").unwrap();
    near(0.9 * 88.0 / original.days, 37.0, 1.0);
    assert!((33..=36).contains(&original.slope_speed));
    assert_eq!(limits(&ask("Ginzu A4")), [61, 88, 111, 61]);
    let sharpest = |rail, tilts| rail::curve_limit(0, rail, tilts);
    assert_eq!(RailType::ALL.map(|rail| sharpest(rail, false)), [61, 61, 91, 121]);
    assert_eq!(sharpest(RailType::Rail, true), 73);
}

#[test]
fn hills_and_bends() {
    // The greatest speed up to a tile of the loaded leg, and the least in the twelve tiles from there.
    let dip = |vehicle: &str, line: &str, model: u8, tile: usize| {
        let models = format!("train_acceleration_model = {model}, roadveh_acceleration_model = {model}");
        let route = Route::parse(&format!(
            "rules = 13\nyear = 1990\ncargo = 'coal'\nproduction = 99\n\
             vehicle = {{ {vehicle} }}\nline = {{ {line} }}\nsettings.vehicle = {{ {models} }}"
        ))
        .unwrap();
        let (vehicle, mut seen) = (&route.fleets[0].0, Vec::new());
        let full = vehicle.holds.iter().map(|hold| hold.capacity);
        let watch = |sighting| {
            seen.push(sighting);
            Watch::default()
        };
        Way::all(&route, vehicle)[2]
            .travel(full, 0, (&mut Motion::default(), &mut Default::default()), watch)
            .unwrap();
        let on = |tiles: std::ops::Range<usize>| {
            seen.iter().filter(move |seen| tiles.contains(&seen.tile)).map(|seen| seen.speed as f64)
        };
        [on(0..tile + 1).fold(0.0, f64::max), on(tile..tile + 12).fold(f64::MAX, f64::min)]
    };
    let hill = "path = 'x70', platform = 5, hills = [{ after = 32, climb = 4, level = 8 }]";
    assert_eq!(dip("engine = 9, wagons = 9", hill, 1, 35), [96.0, 53.0]);
    assert_eq!(dip("engine = 'SH 40', wagons = 1", hill, 1, 35), [176.0; 2]);
    assert_eq!(rail::curve_spacing(&[0, 0, 1, 1]), None);
    assert_eq!(dip("engine = 9, wagons = 1", "path = 'x40 yx20 x20'", 0, 40), [128.0, 96.0]);
    // As recorded: a quarter is lost twice, and a little regained between.
    assert_eq!(dip("engine = 'Uhl Coal Truck'", "path = 'x20 y20'", 0, 20), [88.0, 55.0]);
}
