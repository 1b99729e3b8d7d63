//! The performance rating.

/// One part of the rating.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// What it measures.
    pub name: &'static str,
    /// The value that earns all of its points.
    pub target: i64,
    /// Its points.
    pub weight: i64,
    /// Whether its value is in pounds.
    pub is_money: bool,
}

const fn part(name: &'static str, target: i64, weight: i64, is_money: bool) -> Part {
    Part { name, target, weight, is_money }
}

/// The nine parts. The last one's value is its target less the loan.
pub const PARTS: [Part; 9] = [
    part("profitable vehicles", 120, 100, false),
    part("active station parts", 80, 100, false),
    part("lowest vehicle profit", 10_000, 100, true),
    part("lowest quarter", 50_000, 50, true),
    part("highest quarter", 100_000, 100, true),
    part("units delivered", 40_000, 400, false),
    part("cargo types", 8, 50, false),
    part("cash", 10_000_000, 50, true),
    part("loan room", 250_000, 50, true),
];

impl Part {
    /// The points for a value.
    pub fn points(self, value: i64) -> i64 {
        value.clamp(0, self.target) * self.weight / self.target
    }
}

/// Each title, with the rating that it starts at.
pub const TITLES: [(i64, &str); 9] = [
    (0, "Engineer"),
    (128, "Traffic Manager"),
    (256, "Transport Coordinator"),
    (384, "Route Supervisor"),
    (512, "Director"),
    (640, "Chief Executive"),
    (768, "Chairman"),
    (896, "President"),
    (960, "Tycoon"),
];

/// The ratings at which the headquarters grow.
pub const HEADQUARTERS: [i64; 4] = [170, 350, 520, 720];

/// What a company is rated on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Vehicles that made a profit last year.
    pub vehicles: i64,
    /// Kinds of facility, summed over the stations that were used in the last 50 days.
    pub stations: i64,
    /// The least profit last year of a vehicle over two years old.
    pub lowest_profit: i64,
    /// The least operating profit of the last twelve quarters.
    pub lowest_quarter: i64,
    /// The greatest.
    pub highest_quarter: i64,
    /// Units delivered in the last four quarters.
    pub delivered: i64,
    /// Types delivered in the last quarter.
    pub cargo_types: i64,
    /// The bank balance.
    pub cash: i64,
    /// The loan.
    pub loan: i64,
}

impl Standing {
    /// Fills in what follows from the books: each vehicle's age in days and last year's profit in
    /// 256ths, and each finished quarter's operating profit and units delivered, the newest first.
    #[must_use]
    pub fn with_books(self, vehicles: &[[i64; 2]], quarters: &[[i64; 2]]) -> Self {
        let profits = || quarters.iter().take(12).map(|quarter| quarter[0]);
        Self {
            vehicles: vehicles.iter().filter(|[_, profit]| *profit > 0).count() as i64,
            lowest_profit: vehicles
                .iter()
                .filter(|[age, _]| *age > 730)
                .map(|[_, profit]| profit >> 8)
                .min()
                .unwrap_or(0),
            lowest_quarter: profits().min().unwrap_or(0),
            highest_quarter: profits().max().unwrap_or(0),
            delivered: quarters.iter().take(4).map(|quarter| quarter[1]).sum(),
            ..self
        }
    }

    /// The value of each of the [`PARTS`].
    pub fn values(self) -> [i64; 9] {
        let room = PARTS[8].target - self.loan;
        [
            self.vehicles,
            self.stations,
            self.lowest_profit,
            self.lowest_quarter,
            self.highest_quarter,
            self.delivered,
            self.cargo_types,
            self.cash,
            room,
        ]
    }

    /// From 0 to 1,000.
    pub fn rating(self) -> i64 {
        PARTS.iter().zip(self.values()).map(|(part, value)| part.points(value)).sum()
    }
}
