//! `openttd company`.

use diagnostic::Result;
use input::numbers::counted;
use openttd::{economy::company::Standing, questions::company, typed::Money, within};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Explained, Explanation, game::Game, rounded};
use crate::{Context, Question};

/// Asks for the performance rating, part by part. A figure that is left out widens the answer's range.
#[derive(Deserialize, JsonSchema)]
pub struct CompanyRequest {
    /// How many vehicles made a profit last year.
    vehicles: Option<u32>,
    /// How many station parts were used in the last 50 days. A station with rail and a bus stop is two.
    stations: Option<u32>,
    /// The lowest profit last year of a vehicle that is over two years old.
    lowest_profit: Option<Money>,
    /// The lowest operating profit of the last twelve quarters.
    lowest_quarter: Option<Money>,
    /// The highest operating profit of the last twelve quarters.
    highest_quarter: Option<Money>,
    /// The units of cargo delivered in the last four quarters.
    delivered: Option<u32>,
    /// How many types of cargo were delivered in the last quarter.
    cargo_types: Option<u32>,
    /// The money in the bank.
    cash: Option<Money>,
    /// The loan that you owe.
    loan: Option<Money>,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Question for CompanyRequest {
    const NAME: &'static str = "openttd/company";
    type Figures = Explained<company::Answer>;

    fn answer(self, _: &mut Context) -> Result<Self::Figures> {
        let pounds = |key, money: Option<Money>, least| {
            money.map(|money| money.in_pounds(key, self.game.currency(), least)).transpose()
        };
        let figures = [
            self.vehicles.map(i64::from),
            self.stations.map(i64::from),
            pounds("lowest_profit", self.lowest_profit, -Money::MOST)?,
            pounds("lowest_quarter", self.lowest_quarter, -Money::MOST)?,
            pounds("highest_quarter", self.highest_quarter, -Money::MOST)?,
            self.delivered.map(i64::from),
            self.cargo_types.map(|types| within("cargo_types", types.into(), 0..=64)).transpose()?,
            pounds("cash", self.cash, -Money::MOST)?,
            pounds("loan", self.loan, 0)?,
        ];
        let [
            vehicles,
            stations,
            lowest_profit,
            lowest_quarter,
            highest_quarter,
            delivered,
            cargo_types,
            cash,
            loan,
        ] = figures.map(Option::unwrap_or_default);
        let standing = Standing {
            vehicles,
            stations,
            lowest_profit,
            lowest_quarter,
            highest_quarter,
            delivered,
            cargo_types,
            cash,
            loan,
        };
        let answer = company::answer(&standing, figures.map(|figure| figure.is_some()));
        Ok(self.game.explained(answer, |answer| explain(answer, &self.game)))
    }
}

fn explain(answer: &company::Answer, game: &Game) -> Explanation {
    let company::Answer { rating, title, lowest_rating, highest_rating, .. } = answer;
    let mut explanation = Explanation::new(if lowest_rating == highest_rating {
        format!("Your company has {rating} of 1,000 points, and your title is {title}.")
    } else {
        format!(
            "Your company has between {lowest_rating} and {highest_rating} of 1,000 points. \
             If the figures that you left out are 0, it has {rating}, and your title is {title}."
        )
    });
    let row = |part: &company::PartScore| {
        let show = |figure| if part.is_money { game.money(figure) } else { rounded(figure as f64) };
        let [value, points, next] = if part.is_given {
            let next = part.to_next_point.map_or(String::new(), |more| format!("{} more", show(more)));
            [show(part.value), format!("{} of {}", part.points, part.most), next]
        } else {
            ["not given".into(), format!("up to {}", part.most), String::new()]
        };
        [part.part.into(), value, show(part.target), points, next]
    };
    explanation.table(
        "l",
        ["Part", "You have", "Target", "Points", "The next point takes"],
        answer.parts.iter().map(row),
    );
    let next_title = answer.next_title.zip(answer.points_to_next_title);
    let next_title = next_title
        .map(|(title, points)| format!("The title of {title} takes {}.", counted(points, "more point")));
    let nearest = answer
        .nearest
        .first()
        .map(|_| format!("The easiest points to gain are for {}.", answer.nearest.join(", ")));
    explanation.list(next_title.into_iter().chain(nearest));
    explanation
}
