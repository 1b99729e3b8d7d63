//! A calculator's keys as the fields of a form, taken from its request's schema.

use diagnostic::Result;
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    CompanyRequest, IncomeRequest, IndustryRequest, RoutePlanRequest, RouteRequest, ShareRequest,
    SpeedRequest, StationRequest, TownRequest, VehiclesRequest, game::Game,
};
use crate::{Context, Question};

/// The keys that a front end fills by itself.
const NOT_FIELDS: [&str; 2] = ["explain", "route"];

/// One key of a calculator.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CalculatorField")]
pub struct Field {
    /// The key. Its flag has `-` for `_`.
    pub key: String,
    /// What it means. A default that is no plain value follows, as `[default: …]`.
    pub help: String,
    /// Its default, as it would be typed.
    pub default: Option<String>,
    /// Whether it is only on or off.
    pub is_switch: bool,
    /// Whether it is one whole number.
    pub is_number: bool,
    /// Whether it describes the player's game, and so is in every calculator.
    pub is_of_game: bool,
}

/// The fields of a calculator, its own before those of the game.
pub fn form<Q: Question>() -> Vec<Field> {
    let schema = Q::json_schema(&mut SchemaGenerator::default());
    let of_game = input::keys_of::<Game>();
    let field = |(key, schema): (&String, &Value)| {
        // The type of a key that may be left out is a list that ends with "null".
        let kind = schema["type"].get(0).unwrap_or(&schema["type"]);
        let default = schema["default"].get(0).unwrap_or(&schema["default"]);
        Field {
            key: key.clone(),
            help: schema["description"].as_str().unwrap_or_default().replace('\n', " "),
            default: default.as_str().map(String::from).or(default.as_number().map(ToString::to_string)),
            is_switch: kind == "boolean",
            is_number: kind == "integer",
            is_of_game: of_game.contains(&key.as_str()),
        }
    };
    let keys = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let mut fields: Vec<_> = keys.filter(|(key, _)| !NOT_FIELDS.contains(&key.as_str())).map(field).collect();
    fields.sort_by_key(|field| field.is_of_game);
    fields
}

/// Asks for the fields of each calculator.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "CalculatorFormsRequest")]
pub(super) struct FormsRequest {}

macro_rules! forms {
    ($($name:ident: $request:ty),*) => {
        /// The fields of each calculator.
        #[derive(Serialize, JsonSchema)]
        #[schemars(rename = "CalculatorForms")]
        pub(super) struct Forms {
            $(#[doc = concat!("The fields of `openttd/", stringify!($name), "`.")] $name: Vec<Field>,)*
        }

        impl Question for FormsRequest {
            const NAME: &'static str = "openttd/forms";
            type Figures = Forms;

            fn answer(self, _: &mut Context) -> Result<Forms> {
                Ok(Forms { $($name: form::<$request>(),)* })
            }
        }
    };
}

forms!(
    income: IncomeRequest, station: StationRequest, share: ShareRequest, town: TownRequest,
    company: CompanyRequest, industry: IndustryRequest, speed: SpeedRequest, vehicles: VehiclesRequest,
    route: RouteRequest, plan: RoutePlanRequest
);
