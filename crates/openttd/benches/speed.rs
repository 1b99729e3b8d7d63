//! Times one vehicle's year on a 100-tile line, and an industry's hundred years, on one thread.

use std::{hint::black_box, num::NonZeroUsize, sync::atomic::AtomicBool, time::Instant};

use theorycraft_openttd::{
    Climate, Rules, Settings,
    economy::industry::{Industry, Service},
    questions::industry,
    route::{Route, RouteRequest, forecast},
};

fn report(name: &str, work: impl Fn()) {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..101).map(time).collect();
    times.sort();
    println!("{name}: median {:.2?}, best {:.2?}", times[50], times[0]);
}

fn main() {
    let request = RouteRequest { seed: 1, runs: Some(1), threads: NonZeroUsize::new(1) };
    // With so much coal, the train is always on the move.
    let line = "year = 1990\nyears = 1\ncargo = 'coal'\nproduction = 2000\nline.distance = 100";
    for (name, train) in
        [("a strong train", "engine = 15, wagons = 13"), ("an overloaded train", "engine = 9, wagons = 15")]
    {
        let route = Route::parse(&format!("{line}\nvehicle = {{ {train} }}")).expect("the route is valid");
        report(&format!("{name}, one year with set-up and summary"), || {
            black_box(forecast(&route, &request, &AtomicBool::new(false), |_, _| {}))
                .expect("the train runs");
        });
    }

    for name in ["coal mine", "farm", "oil rig"] {
        let industry = Industry::named(name, Climate::Temperate).expect("the industry exists");
        let request = industry::Request {
            rules: Rules::V15,
            climate: Climate::Temperate,
            settings: Settings::default(),
            industry,
            production: None,
            service: Service::Good,
            years: 100,
            original: None,
        };
        report(&format!("{name}, 100 years"), || _ = black_box(industry::answer(&request)));
    }
}
