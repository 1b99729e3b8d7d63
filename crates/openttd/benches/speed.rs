//! Times one vehicle's year on a 100-tile line, and an industry's hundred years, on one thread.

use std::{hint::black_box, num::NonZeroUsize, sync::atomic::AtomicBool, time::Instant};

use theorycraft_openttd::{
    Climate, Rules,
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
    let text = "year = 1990\nyears = 1\ncargo = 'coal'\nproduction = 2000\nvehicle = { engine = 15, wagons = 13 }\nline.distance = 100";
    let route = Route::parse(text).expect("the route is valid");
    let request = RouteRequest { seed: 1, runs: Some(1), threads: NonZeroUsize::new(1) };
    report("a train's year, set-up and summary included", || {
        _ = black_box(forecast(&route, &request, &AtomicBool::new(false), |_, _| {}))
    });

    for name in ["coal mine", "farm"] {
        let industry = Industry::named(name, Climate::Temperate).expect("the industry exists");
        let request = industry::Request {
            rules: Rules::V15,
            climate: Climate::Temperate,
            industry,
            production: None,
            service: Service::Good,
            years: 100,
            original: None,
        };
        report(&format!("100 years of a {name}"), || _ = black_box(industry::answer(&request)));
    }
}
